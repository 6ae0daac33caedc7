import { ChevronsLeftRight } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isAlive, type Slot, useMap } from "./layers";
import type { Backdrop } from "./reads";
import { dateOf, SceneLayer } from "./SceneLayer";

const STEPS: Record<string, number> = {
  ArrowLeft: -2,
  ArrowDown: -2,
  ArrowRight: 2,
  ArrowUp: 2,
  PageDown: -20,
  PageUp: 20,
  Home: -100,
  End: 100,
};

/** Draws `before` left of a divider, and keeps what is in the slot "scene" to its right. */
export function Swipe({ before, after }: { before: Backdrop; after: Backdrop }) {
  const map = useMap();
  const [percent, setPercent] = useState(50);
  const move = (to: number) => setPercent(Math.min(100, Math.max(0, to)));
  useDivided(percent / 100);

  return (
    <div class="map-swipe" style={{ left: `${percent}%` }}>
      <SceneLayer slot="before" scene={before} />
      <p class="map-date">
        Before <strong>{dateOf(before)}</strong>
      </p>
      <p class="map-date">
        After <strong>{dateOf(after)}</strong>
      </p>
      <div
        role="slider"
        tabIndex={0}
        aria-label="Divider between the dates"
        aria-valuenow={Math.round(percent)}
        aria-valuetext={`${Math.round(percent)}% shows ${dateOf(before)}`}
        onKeyDown={(event) => {
          const step = STEPS[event.key];
          if (!step) return;
          event.preventDefault();
          move(percent + step);
        }}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={(event) => {
          if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
          const { left, width } = map.getContainer().getBoundingClientRect();
          move((100 * (event.clientX - left)) / width);
        }}
      >
        <ChevronsLeftRight size={20} />
      </div>
    </div>
  );
}

/** Layers that draw nothing set WebGL's scissor for those above, so one map shows both dates. */
function useDivided(share: number) {
  const map = useMap();
  const divider = useRef(share);
  useLayoutEffect(() => {
    divider.current = share;
    map.triggerRepaint();
  }, [share]);

  useLayoutEffect(() => {
    const keep = (gl: WebGL2RenderingContext, from: number, to: number) => {
      const [left = 0, right = 0] = [from, to].map((at) => Math.round(at * gl.drawingBufferWidth));
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(left, 0, right - left, gl.drawingBufferHeight);
    };
    const edges: [Slot, (gl: WebGL2RenderingContext) => void][] = [
      ["left-edge", (gl) => keep(gl, 0, divider.current)],
      ["right-edge", (gl) => keep(gl, divider.current, 1)],
      ["no-edge", (gl) => gl.disable(gl.SCISSOR_TEST)],
    ];
    for (const [slot, render] of edges)
      map.addLayer({ id: `${slot}:0`, type: "custom", render }, slot);
    return () => {
      if (isAlive(map)) for (const [slot] of edges) map.removeLayer(`${slot}:0`);
    };
  }, [map]);
}
