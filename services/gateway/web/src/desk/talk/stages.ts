import type { Progress } from "../../api/turns";
import { sentenceCase } from "../../ui/format";

/** What is under way once each event has happened. */
const AFTER: Record<string, string> = {
  "turn.started": "Reading the question",
  "turn.understood": "Choosing scenes",
  "farm_turn.understood": "Reading the plot’s record",
  "step.planned": "Measuring",
  "runs.requested": "Running models",
  "evidence.measured": "Writing the answer",
  "research.planned": "Gathering sources",
  "sources.gathered": "Reading them",
  "signals.extracted": "Weighing the signals",
  "insight.drafted": "Challenging the insight",
  "research.concluded": "Writing the answer",
};

/** Progress in words. A job names its own stage, and most events say nothing new. */
export function advanced(before: Progress | null, { stage, fraction }: Progress): Progress | null {
  const told = stage.includes(".") ? AFTER[stage] : sentenceCase(stage);
  return told ? { stage: told, fraction } : before;
}
