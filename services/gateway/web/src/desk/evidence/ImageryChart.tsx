import { TrendingDown, TrendingUp } from "lucide-preact";
import { day, sentenceCase } from "../../ui/format";
import { type Line, type Marker, TimeChart } from "../../ui/TimeChart";
import type { ImageryEvidence } from "../map/state";
import { classesOf, figureOf, written } from "./figures";
import { titleOf } from "./kinds";

type Props = { evidence: ImageryEvidence };

/** What a result shows at a glance, if its map does not show it all. */
export function ImageryChart({ evidence }: Props) {
  if (evidence.trend) return <TrendChart evidence={evidence} />;
  if (evidence.kind === "compare") return <Standings evidence={evidence} />;
  const { target, analysis } = evidence.inputs.measurement;
  const ofCover = analysis === "landcover" || (analysis === "change" && target === "landcover");
  return ofCover ? <Classes evidence={evidence} /> : null;
}

function TrendChart({ evidence }: Props) {
  const { points = [], breaks = [] } = evidence.trend ?? {};
  const usual = points.flatMap((each) =>
    each.usual == null ? [] : [{ date: each.day, value: each.usual }],
  );
  const lines: Line[] = [
    {
      name: "Mean index",
      tone: "green",
      points: points.map((each) => ({ date: each.day, value: each.mean })),
    },
  ];
  if (usual.length > 1) {
    lines.push({ name: "Usual for the season", tone: "muted", look: "dashed", points: usual });
  }
  const markers = breaks.map(({ after, by, size, confirmed }): Marker => {
    const [way, Icon] = size < 0 ? ["Fell", TrendingDown] : ["Rose", TrendingUp];
    return {
      date: by,
      label: `${way} since ${day(after)}${confirmed ? "" : ", unconfirmed"}`,
      tone: confirmed ? (size < 0 ? "red" : "blue") : "amber",
      icon: <Icon size={14} />,
    };
  });
  // Several patches may break between the same two dates. The first is the surest.
  const firsts = markers.filter((one, at) => markers.findIndex((m) => m.date === one.date) === at);
  return <TimeChart label={titleOf(evidence)} lines={lines} markers={firsts} height={190} />;
}

function Standings({ evidence }: Props) {
  const { standings = [], ranked_by } = evidence.comparison ?? {};
  if (!ranked_by) return null;
  const bars = standings.map((side) => ({ name: side.name, value: side[ranked_by] ?? 0 }));
  return <Bars measure={ranked_by} bars={bars.sort((one, other) => other.value - one.value)} />;
}

function Classes({ evidence }: Props) {
  const bars = classesOf(evidence).map(({ name, area_ha, colour }) => ({
    name: sentenceCase(name),
    value: area_ha,
    colour: `rgb(${colour.slice(0, 3).join(" ")})`,
  }));
  return <Bars measure="area_ha" bars={bars} />;
}

const MOST_BARS = 8;

/** Largest first. */
function Bars(props: {
  measure: string;
  bars: { name: string; value: number; colour?: string }[];
}) {
  const longest = props.bars[0]?.value ?? 0;
  if (longest <= 0) return null;
  const rest = props.bars.length - MOST_BARS;
  return (
    <>
      <dl class="evidence-bars">
        {props.bars.slice(0, MOST_BARS).map(({ name, value, colour }) => (
          <div>
            <dt title={name}>{name}</dt>
            <dd aria-hidden="true">
              <i
                style={{ width: `${(100 * Math.max(value, 0)) / longest}%`, background: colour }}
              />
            </dd>
            <dd>{written(figureOf(props.measure, value))}</dd>
          </div>
        ))}
      </dl>
      {rest > 0 && <p class="small muted">And {rest} smaller.</p>}
    </>
  );
}
