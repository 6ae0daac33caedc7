import { ArrowRight, ChevronLeft, ChevronRight } from "lucide-preact";
import type { Schema } from "../../api/client";
import { day } from "../../ui/format";
import { Section } from "../parts/Layout";
import { counted, percent } from "../parts/wording";
import { type Belief, Move, Quotes } from "./beliefs";

interface Props {
  belief: Belief;
  /** How it began, unless it was the first. */
  change?: Schema<"PublicChange">;
  index: number;
  count: number;
  onPick: (index: number) => void;
}

export function TurnOfMind({ belief, change, index, count, onPick }: Props) {
  const call = change?.after ?? belief;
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
      title={`${change ? "Why it turned on" : "First believed on"} ${day(belief.held_from)}`}
      aside={stepper}
    >
      <p class="row" aria-live="polite">
        {change && (
          <>
            <Move direction={change.before.direction} />
            <ArrowRight size={16} role="img" aria-label="turned to" />
          </>
        )}
        <Move direction={belief.direction} />
        <span class="muted small">
          {percent(call.confidence)} confidence, on {counted(call.source_ids.length, "source")} ·{" "}
          {belief.held_until ? `held until ${day(belief.held_until)}` : "it still stands"}
        </span>
      </p>
      <Quotes of={call.citations} />
      {change && (
        <>
          <h3 class="muted small">The earlier belief had rested on</h3>
          <Quotes of={change.before.citations.slice(0, 1)} />
          <details class="small">
            <summary class="muted">The reason in one paragraph</summary>
            <p>{change.reason}</p>
          </details>
        </>
      )}
    </Section>
  );
}
