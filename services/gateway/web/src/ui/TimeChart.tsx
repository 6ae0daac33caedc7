import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { DAY_MS, dateOf, extent, scale, spaced, timeOf, timeTicks, valueTicks } from "./axes";
import { day, number } from "./format";
import "./chart.css";

export type Tone = "green" | "red" | "amber" | "blue" | "ink" | "muted";

export interface Line {
  name: string;
  /** Oldest first. */
  points: { date: string; value: number; note?: string }[];
  tone?: Tone;
  /** By default a line, with dots if there is room for them. */
  look?: "dots" | "dashed" | "faint";
}

/** A stretch of time. Without `to`, it runs to the chart's end. */
export interface Band {
  from: string;
  to?: string | null;
  label: string;
  tone: Tone;
}

/** A day on which something happened. With `onPick` it is a button. */
export interface Marker {
  date: string;
  label: string;
  tone: Tone;
  icon?: ComponentChildren;
  picked?: boolean;
  onPick?: () => void;
}

interface Props {
  label: string;
  lines: Line[];
  bands?: Band[];
  markers?: Marker[];
  /** The first and last day, if not those of the data. */
  period?: [string, string];
  format?: (value: number) => string;
  height?: number;
}

const LINE_TONES: Tone[] = ["ink", "blue", "amber", "green", "red"];
const [LEFT, RIGHT, BOTTOM] = [56, 18, 28];
const PIN_GAP = 31;

/** Values through time. The pointer or the arrow keys read it day by day. */
export function TimeChart(props: Props) {
  const { label, bands = [], markers = [], format = number, height = 240 } = props;
  const [frame, width] = useWidth();
  const [cursor, setCursor] = useState<number>();

  const [start, end] = periodOf(props);
  const shown = ({ date }: { date: string }) => start <= timeOf(date) && timeOf(date) <= end;
  const lines = props.lines.map((line, index) => ({
    ...line,
    tone: line.tone ?? LINE_TONES[index % LINE_TONES.length],
    points: line.points.filter(shown),
  }));
  const points = lines.flatMap((line) => line.points);
  const pins = markers.filter(shown).sort((a, b) => timeOf(a.date) - timeOf(b.date));
  const days = [...new Set([...points, ...pins].map(({ date }) => timeOf(date)))];
  days.sort((a, b) => a - b);

  const [top, floor] = [pins.length ? 44 : 12, height - BOTTOM];
  const values = points.map(({ value }) => value);
  const ticks = values.length ? valueTicks(...extent(values), height / 55) : [];
  const y = scale(...extent(ticks), floor, top + (bands.length ? 26 : 0));
  const xAt = scale(start, end, LEFT, width - RIGHT);
  const x = (date: string) => xAt(Math.min(Math.max(timeOf(date), start), end));
  const pinned = spaced(
    pins.map(({ date }) => x(date)),
    PIN_GAP,
    LEFT,
    width - RIGHT,
  );

  const index = Math.min(cursor ?? Infinity, days.length - 1);
  const time = days[index] ?? end;
  const onDay = ({ date }: { date: string }) => timeOf(date) === time;
  const readings = lines.flatMap(({ name, tone, points }) =>
    points.filter(onDay).map((point) => ({ ...point, name, tone })),
  );
  const holding = bands.filter(
    ({ from, to }) => timeOf(from) <= time && !(to && timeOf(to) <= time),
  );
  const readout = [
    ...readings.map(
      ({ name, value, note }) => `${name}: ${format(value)}${note ? ` (${note})` : ""}`,
    ),
    ...new Set([...holding, ...pins.filter(onDay)].map((each) => each.label)),
  ];

  function point(event: PointerEvent) {
    const at = event.clientX - (frame.current?.getBoundingClientRect().left ?? 0);
    const gaps = days.map((each) => Math.abs(xAt(each) - at));
    if (days.length) setCursor(gaps.indexOf(extent(gaps)[0]));
  }

  function step(event: KeyboardEvent) {
    const leap = Math.ceil(days.length / 10);
    const moves = { ArrowLeft: -1, ArrowRight: 1, PageDown: -leap, PageUp: leap };
    const move = { ...moves, Home: -days.length, End: days.length }[event.key];
    if (!move) return;
    event.preventDefault();
    setCursor(Math.max(index + move, 0));
  }

  return (
    <figure class="chart" ref={frame}>
      <div
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemin={0}
        aria-valuemax={days.length - 1}
        aria-valuenow={index}
        aria-valuetext={[day(dateOf(time)), ...readout].join(". ")}
        onPointerMove={point}
        onPointerLeave={() => setCursor(undefined)}
        onKeyDown={step}
        onBlur={() => setCursor(undefined)}
      >
        <svg width="100%" height={height} aria-hidden="true">
          {bands.map((band) => {
            const [left, right] = [x(band.from), x(band.to ?? dateOf(end))];
            return (
              <svg
                key={band}
                x={left}
                y={top}
                width={right - left}
                aria-hidden="true"
                class={`chart-band chart-${band.tone}`}
              >
                <rect width="100%" height={floor - top} />
                <rect width="100%" height={3} />
                {right - left > band.label.length * 6.5 + 12 && (
                  <text x={9} y={20}>
                    {band.label}
                  </text>
                )}
              </svg>
            );
          })}
          {ticks.map((value) => (
            <g key={value} class="chart-value" transform={`translate(0 ${y(value)})`}>
              <line x1={LEFT} x2={width - RIGHT} />
              <text x={LEFT - 8}>{format(value)}</text>
            </g>
          ))}
          {timeTicks(start, end, Math.max(3, Math.floor(width / 90))).map((tick) => (
            <g
              key={tick.time}
              class="chart-time"
              transform={`translate(${xAt(tick.time)} ${floor})`}
            >
              <line y2={5} />
              <text y={20}>{tick.label}</text>
            </g>
          ))}
          {pins.map((pin, n) => (
            <path
              key={pin}
              class={`chart-pin chart-${pin.tone}`}
              data-picked={pin.picked}
              d={`M${pinned[n]} 28L${x(pin.date)} ${top}V${floor}`}
            />
          ))}
          {lines.map(({ name, tone, look, points }) => (
            <g key={name} class={`chart-line chart-${tone}`} data-look={look}>
              <polyline
                points={points.map(({ date, value }) => `${x(date)},${y(value)}`).join(" ")}
              />
              {(look === "dots" || (!look && points.length < width / 24)) &&
                points.map((each) => (
                  <circle key={each} cx={x(each.date)} cy={y(each.value)} r={3.5} />
                ))}
            </g>
          ))}
          {cursor !== undefined && (
            <g class="chart-cursor" transform={`translate(${xAt(time)})`}>
              <line y1={top} y2={floor} />
              {readings.map((each) => (
                <circle key={each} class={`chart-${each.tone}`} cy={y(each.value)} r={5} />
              ))}
            </g>
          )}
        </svg>
        {cursor !== undefined && (
          <div
            class="chart-readout"
            data-flip={xAt(time) > width / 2}
            style={{ left: `${xAt(time)}px`, top: `${top + 8}px` }}
          >
            <strong>{day(dateOf(time))}</strong>
            {readout.map((text) => (
              <div key={text}>{text}</div>
            ))}
          </div>
        )}
      </div>
      {pins.map((pin, key) => (
        <Pin key={key} {...pin} left={pinned[key] ?? 0} />
      ))}
      <figcaption class="row">
        {lines.map(({ name, tone, look }) => (
          <span key={name}>
            <i class={`chart-${tone}`} data-look={look} /> {name}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}

function Pin({ date, label, tone, icon, picked, onPick, left }: Marker & { left: number }) {
  const name = `${day(date)}: ${label}`;
  const look = { class: `chart-marker chart-${tone}`, style: { left: `${left}px` }, title: name };
  if (!onPick) return <span {...look}>{icon}</span>;
  return (
    <button type="button" {...look} aria-label={name} aria-pressed={!!picked} onClick={onPick}>
      {icon}
    </button>
  );
}

function periodOf({ period, lines, bands = [], markers = [] }: Props): [number, number] {
  const dates = period ?? [
    ...[...lines.flatMap((line) => line.points), ...markers].map(({ date }) => date),
    ...bands.flatMap(({ from, to }) => [from, to ?? from]),
  ];
  const [start, end] = extent(dates.length ? dates.map(timeOf) : [Date.now()]);
  return start < end ? [start, end] : [start - DAY_MS, start + DAY_MS];
}

function useWidth() {
  const frame = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(600);
  useLayoutEffect(() => {
    const element = frame.current as HTMLElement;
    const observer = new ResizeObserver(() => element.clientWidth && setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [frame, width] as const;
}
