import { Check } from "lucide-preact";
import { api, type Schema } from "../../api/client";
import { Failure } from "../../ui/Loaded";
import { useAction } from "../../ui/useAction";
import "./plots.css";

export const OUTCOMES = {
  worked: { label: "Worked", tone: "good" },
  partly: { label: "Partly", tone: "warn" },
  failed: { label: "Failed", tone: "bad" },
  too_early: { label: "Too early", tone: "info" },
};

export const DEEDS = {
  sprayed_it: { label: "Sprayed it", tone: "info" },
  something_else: { label: "Something else", tone: "info" },
  nothing: { label: "Nothing", tone: "info" },
};

export const reportOutcome = (treatment_id: string, report: Schema<"OutcomeReport">) =>
  api.PUT("/v1/treatments/{treatment_id}/outcome", {
    params: { path: { treatment_id } },
    body: report,
  });

interface Props<Answer extends string> {
  question: string;
  options: Record<Answer, { label: string; tone: string }>;
  given?: Answer | null;
  save: (answer: Answer) => Promise<unknown>;
}

/** One click saves. The buttons stay, so that a slip is mended by another. */
export function Answers<Answer extends string>({ question, options, given, save }: Props<Answer>) {
  const answer = useAction(save);
  return (
    <>
      <fieldset class="plots-answers" aria-label={question} aria-busy={answer.busy}>
        {(Object.keys(options) as Answer[]).map((each) => (
          <button
            key={each}
            type="button"
            class={each === given ? options[each].tone : undefined}
            aria-pressed={each === given}
            onClick={() => answer.run(each)}
          >
            {each === given && <Check size={14} />}
            {options[each].label}
          </button>
        ))}
      </fieldset>
      <Failure error={answer.error} />
    </>
  );
}
