import { Problem } from "../../api/client";
import { cancel, type Turn } from "../../api/turns";
import { number } from "../../ui/format";
import { Failure } from "../../ui/Loaded";
import { useAction } from "../../ui/useAction";
import { focusComposer } from "./Composer";
import type { Conversation } from "./conversation";

export function Working({ turn, conversation }: { turn: Turn; conversation: Conversation }) {
  const running = turn === conversation.pending;
  const progress = running ? conversation.progress.value : null;
  const stage = progress?.stage ?? (running ? "Working" : "Waiting for the question before");
  const fraction = progress?.fraction ?? undefined;
  const cancelling = useAction(async () => {
    try {
      conversation.take((await cancel(turn.id)) as Turn);
    } catch (error) {
      // It has just ended, and its answer is on the way.
      if (!(error instanceof Problem && error.status === 409)) throw error;
    }
    focusComposer();
  });
  return (
    <>
      <div class="talk-working">
        <p class="row spread small">
          <span>{stage}…</span>
          {fraction !== undefined && <span class="muted">{number(100 * fraction, 0)}%</span>}
        </p>
        <progress key={fraction === undefined} aria-label={stage} value={fraction} />
        <button type="button" aria-busy={cancelling.busy} onClick={() => cancelling.run()}>
          Cancel
        </button>
      </div>
      <Failure error={cancelling.error} />
    </>
  );
}
