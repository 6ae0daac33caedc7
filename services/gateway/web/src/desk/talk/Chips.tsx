import {
  CalendarRange,
  ChartLine,
  ChevronDown,
  LandPlot,
  type LucideIcon,
  MapPin,
  ScanSearch,
} from "lucide-preact";
import { useState } from "preact/hooks";
import type { Schema } from "../../api/client";
import type { Turn } from "../../api/turns";
import { sentenceCase } from "../../ui/format";
import { isImagery, spanOf, taskName } from "../evidence/kinds";
import { CORRECTORS, type OnCorrect } from "./Corrections";

type Part = keyof Schema<"Origins">;
type Origin = NonNullable<Schema<"Origins">[Part]>;

interface Chip {
  part: Part;
  icon: LucideIcon;
  value: string;
}

const ORIGINS: Record<Origin, string> = {
  text: "your words",
  selection: "your selection",
  conversation: "this conversation",
  memory: "memory",
  correction: "your correction",
  default: "by default",
};

/** A comparison has a place, dates and a target for each side, and so no origins. */
export const isCorrectable = ({ interpretation }: Turn) => !!interpretation?.origins?.target;

function chipsOf(reading: Schema<"Interpretation">, [main]: Turn["evidence"]): Chip[] {
  const { analysis, region, plot, topic, task } = reading;
  // A trend leaves out the dates on which too little was seen.
  const trend = main && isImagery(main) ? main.trend : null;
  const dates = trend?.points.map(({ day }) => day) ?? reading.dates ?? [];
  if (topic) return [{ part: "target", icon: ChartLine, value: sentenceCase(topic) }];
  if (plot) return [{ part: "place", icon: LandPlot, value: plot.name }];
  if (!analysis || task) return [];
  const single = analysis !== "compare";
  const span = single || new Set(dates).size <= 2 ? spanOf(dates) : "";
  const chips: Chip[] = [
    { part: "place", icon: MapPin, value: region?.name ?? (single ? "All of the imagery" : "") },
    { part: "dates", icon: CalendarRange, value: span || (single ? "No scene used" : "") },
    { part: "target", icon: ScanSearch, value: taskName(reading) },
  ];
  return chips.filter(({ value }) => value);
}

/** What a question was taken to mean, and why. With `onCorrect`, each part can be changed. */
export function Chips({ turn, onCorrect }: { turn: Turn; onCorrect?: OnCorrect }) {
  const [correcting, setCorrecting] = useState<Part | null>(null);
  const reading = turn.interpretation;
  const chips = reading ? chipsOf(reading, turn.evidence) : [];
  if (!reading || !chips.length) return null;
  const Corrector = correcting && CORRECTORS[correcting];
  return (
    <>
      <ul class="talk-chips" aria-label="Understood as">
        {chips.map(({ part, icon: Icon, value }) => {
          const origin = reading.origins?.[part];
          const content = (
            <>
              <span class="visually-hidden">{sentenceCase(part)}: </span>
              <b>
                <Icon size={14} />
                {value}
              </b>{" "}
              {origin && (
                <small>
                  {ORIGINS[origin]}
                  {onCorrect && <ChevronDown size={13} />}
                </small>
              )}
            </>
          );
          return (
            <li key={part} data-origin={origin}>
              {onCorrect ? (
                <button
                  type="button"
                  class="talk-chip"
                  title={`Correct the ${part}`}
                  aria-haspopup="dialog"
                  onClick={() => setCorrecting(part)}
                >
                  {content}
                </button>
              ) : (
                <span class="talk-chip">{content}</span>
              )}
            </li>
          );
        })}
      </ul>
      {Corrector && onCorrect && (
        <Corrector
          turn={turn}
          onClose={() => setCorrecting(null)}
          onCorrect={(caption, correction) => {
            setCorrecting(null);
            // Only once the dialog has gone can anything else take the focus.
            setTimeout(() => onCorrect(caption, correction));
          }}
        />
      )}
    </>
  );
}
