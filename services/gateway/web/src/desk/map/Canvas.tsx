import { Locate, Minus, MonitorX, Plus } from "lucide-preact";
import {
  type GeoJSONSource,
  MapLibreMap,
  type PaddingOptions,
  type RasterTileSource,
  ScaleControl,
  setWorkerUrl,
} from "maplibre-gl";
import workerUrl from "maplibre-gl/dist/maplibre-gl-worker.mjs?url";
import "maplibre-gl/dist/maplibre-gl.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Empty, Failure } from "../../ui/Loaded";
import { Ground } from "./Ground";
import { type Bounds, meet, unwrapped } from "./geometry";
import { MapContext, SLOTS, useMap, useMapEvent } from "./layers";
import "./map.css";
import "./panels.css";

// A file of our own origin: the content security policy allows no worker from a blob.
setWorkerUrl(workerUrl);

interface Props {
  /** The map goes there whenever it is given another array. */
  frame: Bounds | null;
  /** Where the button returns to, if not to `frame`. */
  home?: Bounds;
  /** The room that panels take, given the map's width. */
  padding?: (width: number) => PaddingOptions;
  closestZoom?: number;
  /** Whether the wheel scrolls the page unless Ctrl is held. */
  inPage?: boolean;
  children: ComponentChildren;
}

/** A north-up map with its controls. Its children, which draw on it, render once it can. */
export function Canvas({ children, inPage, ...view }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const [map, setMap] = useState<MapLibreMap | "impossible">();
  useEffect(() => {
    try {
      const made = create(container.current as HTMLDivElement, inPage);
      made.once("style.load", () => setMap(made));
      return () => made.remove();
    } catch {
      setMap("impossible");
    }
  }, []);

  return (
    <>
      <div ref={container} class="map-canvas" hidden={map === "impossible"} />
      {map === "impossible" ? (
        <div class="map-message map-card" role="status">
          <Empty icon={MonitorX} title="This browser cannot draw the map">
            It needs WebGL 2. Turn on graphics acceleration in its settings, or use another browser.
            Everything else works without it.
          </Empty>
        </div>
      ) : (
        map && (
          <MapContext.Provider value={map}>
            <Controls {...view} />
            <Watched>
              <Ground />
              {children}
            </Watched>
          </MapContext.Provider>
        )
      )}
    </>
  );
}

function create(container: HTMLElement, cooperativeGestures = false): MapLibreMap {
  const layers = SLOTS.map(
    (id) => ({ id, type: "background", layout: { visibility: "none" } }) as const,
  );
  const map = new MapLibreMap({
    container,
    style: { version: 8, sources: {}, layers },
    center: [40, 20],
    zoom: 1.5,
    maxPitch: 0,
    dragRotate: false,
    attributionControl: false,
    cooperativeGestures,
    locale: { "Map.Title": "Map view. Arrow keys move it, and plus and minus zoom." },
  });
  map.touchZoomRotate.disableRotation();
  map.keyboard.disableRotation();
  return map.addControl(new ScaleControl({ maxWidth: 120 }), "bottom-right");
}

function Controls({ frame, home, padding, closestZoom = 19 }: Omit<Props, "children">) {
  const map = useMap();
  /** What stays fitted as the map is resized, until the user moves it. */
  const fitted = useRef<Bounds | null>(null);
  const fit = (bounds: Bounds | null) => {
    fitted.current = bounds;
    if (!bounds) return;
    const { clientWidth, clientHeight } = map.getContainer();
    const isRoomy = Math.min(clientWidth, clientHeight) > 420;
    // A flight from afar would fetch the tiles of every zoom on its way.
    const isNear = map.getZoom() > 8 && meet(map.getBounds().toArray().flat() as Bounds, bounds);
    map.fitBounds(unwrapped(bounds), {
      padding: (isRoomy && padding?.(clientWidth)) || Math.min(56, clientHeight / 5),
      maxZoom: closestZoom,
      duration: isNear ? 500 : 0,
      linear: true,
    });
  };
  useEffect(() => fit(frame), [frame]);
  useMapEvent("resize", () => fit(fitted.current));
  useMapEvent("movestart", ({ originalEvent }) => {
    if (originalEvent) fitted.current = null;
  });

  return (
    <div class="map-zoom map-card">
      <button
        type="button"
        aria-label="Zoom in"
        title="Zoom in"
        onClick={(originalEvent) => map.zoomIn({}, { originalEvent })}
      >
        <Plus size={18} />
      </button>
      <button
        type="button"
        aria-label="Zoom out"
        title="Zoom out"
        onClick={(originalEvent) => map.zoomOut({}, { originalEvent })}
      >
        <Minus size={18} />
      </button>
      <button
        type="button"
        aria-label="Fit to view"
        title="Fit to view"
        disabled={!frame}
        onClick={() => fit(home ?? frame)}
      >
        <Locate size={18} />
      </button>
    </div>
  );
}

/** Says when the map is loading, and when a part of it could not be loaded. */
function Watched({ children }: { children: ComponentChildren }) {
  const map = useMap();
  const [loading, setLoading] = useState(true);
  const [missing, setMissing] = useState<string[]>([]);
  useMapEvent("sourcedataloading", () => setLoading(true));
  useMapEvent("movestart", () => setLoading(true));
  useMapEvent("idle", () => setLoading(false));
  useMapEvent("error", (event) => {
    const { sourceId } = event as { sourceId?: string };
    if (!sourceId) return console.error(event.error);
    setMissing((ids) => (ids.includes(sourceId) ? ids : [...ids, sourceId]));
  });
  useMapEvent("styledata", () =>
    setMissing((ids) =>
      ids.every((id) => map.getSource(id)) ? ids : ids.filter((id) => map.getSource(id)),
    ),
  );

  function retry() {
    setMissing([]);
    for (const source of missing.map((id) => map.getSource(id))) {
      const stated = source?.serialize();
      if (stated?.type === "geojson") (source as GeoJSONSource).setData(stated.data);
      if (stated?.type === "raster") (source as RasterTileSource).setTiles(stated.tiles);
    }
  }

  const what = missing.join() === "base" ? "The base map" : "A part of the map";
  return (
    <>
      {loading && <div class="map-loading" role="progressbar" aria-label="Loading the map" />}
      {missing.length > 0 && (
        <div class="map-notice">
          <Failure error={new Error(`${what} could not be loaded.`)} retry={retry} />
        </div>
      )}
      {children}
    </>
  );
}
