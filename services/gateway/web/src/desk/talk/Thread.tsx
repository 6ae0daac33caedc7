import { MessageSquareOff } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Empty, Failure, Spinner } from "../../ui/Loaded";
import { href } from "../../ui/route";
import { useAction } from "../../ui/useAction";
import type { ImageryEvidence } from "../map/state";
import { Answer } from "./Answer";
import { isCorrectable } from "./Chips";
import type { Conversation } from "./conversation";
import { Welcome } from "./Welcome";
import { Working } from "./Working";

interface Props {
  conversation: Conversation;
  onShow: (evidence: ImageryEvidence) => void;
}

export function Thread({ conversation, onShow }: Props) {
  const turns = conversation.turns.value;
  const last = turns?.at(-1);
  const correctable = turns?.findLast(
    (turn) => turn.interpretation?.analysis && !turn.interpretation.task,
  );
  const earlier = useAction(() => conversation.loadEarlier());
  const frame = useRef<HTMLElement>(null);
  // A long answer is read from its start, so the question goes as near the top as it can.
  useLayoutEffect(() => {
    const at = turns?.findIndex(({ id }) => id === conversation.openedAt) ?? -1;
    const shown = [...(frame.current?.querySelectorAll("article") ?? [])].at(at);
    // By the next frame the composer has its new height too.
    if (shown) requestAnimationFrame(() => frame.current?.scrollTo({ top: shown.offsetTop }));
  }, [last?.id, last?.status, conversation.trouble.value]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="talk-thread" aria-label="Conversation" tabIndex={0} ref={frame}>
      {!turns && (conversation.trouble.value ? <Unopened /> : <Spinner />)}
      {turns?.length === 0 && <Welcome onAsk={(text) => conversation.ask(text)} />}
      {conversation.earlier.value && (
        <button type="button" aria-busy={earlier.busy} onClick={() => earlier.run()}>
          Show earlier questions
        </button>
      )}
      <Failure error={earlier.error} />
      {turns?.map((turn) => (
        <article key={turn.id} class="talk-turn">
          <h2>{turn.question}</h2>
          {turn.status === "pending" ? (
            <Working turn={turn} conversation={conversation} />
          ) : (
            <Answer
              turn={turn}
              conversation={conversation}
              latest={turn === last}
              correctable={turn === correctable && isCorrectable(turn)}
              onShow={onShow}
            />
          )}
        </article>
      ))}
      <p class="visually-hidden" role="status">
        {last?.text.split("\n")[0]}
      </p>
    </section>
  );
}

const Unopened = () => (
  <Empty icon={MessageSquareOff} title="This conversation could not be opened.">
    <a href={href("ask", "new")}>Start a new one</a>
  </Empty>
);
