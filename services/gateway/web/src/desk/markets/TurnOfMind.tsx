import { ArrowRight, ChevronLeft, ChevronRight } from "lucide-preact";
import type { Schema } from "../../api/client";
import { day } from "../../ui/format";
import { Section } from "../parts/Layout";
import { counted, percent } from "../parts/wording";
import { type Belief, Move, Quotes } from "./beliefs";

/** How a belief began. The first has none before it, and so no reason for a change. */
export type Turn = Partial<Schema<"PublicChange">> & { after: Belief };

interface Props {
  turn: Turn;
  index: number;
  count: number;
  onPick: (index: number) => void;
}

export function TurnOfMind({ turn: { before, after, reason }, index, count, onPick }: Props) {
  const step = (to: number) => ({
    class: "quiet markets-step",
    // A disabled button would drop the keyboard's focus.
    "aria-disabled": to < 0 || to >= count,
    onClick: () => to >= 0 && to < count && onPick(to),
  });
  const stepper = count > 1 && (
    <div class="row muted small">
      <button type="button" aria-label="Earlier belief" {...step(index - 1)}>
        <ChevronLeft size={18} />
      </button>
      {index + 1} of {count}
      <button type="button" aria-label="Later belief" {...step(index + 1)}>
        <ChevronRight size={18} />
      </button>
    </div>
  );
  return (
    <Section
      title={`${before ? "Why it turned on" : "First believed on"} ${day(after.held_from)}`}
      aside={stepper}
    >
      <p class="row" aria-live="polite">
        {before && (
          <>
            <Move direction={before.direction} />
            <ArrowRight size={16} role="img" aria-label="turned to" />
          </>
        )}
        <Move direction={after.direction} />
        <span class="muted small">
          {percent(after.confidence)} confidence, on {counted(after.source_ids.length, "source")} ·{" "}
          {after.held_until ? `held until ${day(after.held_until)}` : "it still stands"}
        </span>
      </p>
      <Quotes of={after.citations} />
      {before && (
        <>
          <h3 class="muted small">The earlier belief had rested on</h3>
          <Quotes of={before.citations.slice(0, 1)} />
          <details class="small">
            <summary class="muted">The reason in one paragraph</summary>
            <p>{reason}</p>
          </details>
        </>
      )}
    </Section>
  );
}
