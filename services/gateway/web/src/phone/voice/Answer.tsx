import { Cross } from "lucide-preact";
import type { Schema } from "../../api/client";
import type { Turn } from "../../api/turns";
import { Prose } from "../../ui/Prose";
import { Verdict } from "../Verdict";
import { Speak } from "./Speak";
import { t } from "./words";

const isCheck = (evidence: Turn["evidence"][number]): evidence is Schema<"GuardEvidence"> =>
  evidence.kind === "verdict" || evidence.kind === "advice";

export const Asked = ({ text }: { text: string }) => <p class="voice-asked">{text}</p>;

interface Props {
  turn: Turn;
  /** It has not been read out yet. */
  fresh: boolean;
  onChoose: (option: string) => void;
}

export function Answer({ turn, fresh, onChoose }: Props) {
  const task = turn.interpretation?.task;
  // Other answers cite old checks, which are no verdict on today.
  const check = (task === "check" || task === "advise") && turn.evidence.find(isCheck);
  const words = <Prose text={turn.text} />;
  return (
    <>
      <Asked text={turn.question} />
      {check && <Verdict check={check} />}
      <div class={`card stack voice-answer ${task === "emergency" ? "voice-urgent" : ""}`}>
        {task === "emergency" && <Cross size={36} fill="currentColor" />}
        {check ? (
          <details open={turn.options.length > 0}>
            <summary>{t("whole")}</summary>
            {words}
          </details>
        ) : (
          words
        )}
        <Speak text={turn.text} auto={fresh} />
      </div>
      <div class={turn.options.length === 2 ? "phone-tiles" : "stack voice-options"}>
        {turn.options.map((option) => (
          <button
            key={option}
            type="button"
            class="phone-big voice-option"
            onClick={() => onChoose(option)}
          >
            {option}
          </button>
        ))}
      </div>
    </>
  );
}

export function Earlier({ turns }: { turns: Turn[] }) {
  if (!turns.length) return null;
  return (
    <details class="phone-fold">
      <summary>
        <span>{t("earlier")}</span>
      </summary>
      <div class="stack">
        {turns.map((turn) => (
          <div key={turn.id} class="stack">
            <Asked text={turn.question} />
            <Prose text={turn.text} />
          </div>
        ))}
      </div>
    </details>
  );
}
