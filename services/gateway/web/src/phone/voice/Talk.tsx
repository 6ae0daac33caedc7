import { CloudSun, IndianRupee, Mic, SendHorizontal } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Schema } from "../../api/client";
import type { Turn } from "../../api/turns";
import { session } from "../../session/session";
import { Failure } from "../../ui/Loaded";
import { route } from "../../ui/route";
import { Answer, Asked, Earlier } from "./Answer";
import { Dialogue, type Notice } from "./dialogue";
import { obstacle } from "./microphone";
import { Invitation, ReadBack, Recording, Told, Waiting } from "./Stages";
import { t } from "./words";
import "./voice.css";

const LONGEST_TEXT = 2000;

/** A conversation outlasts a visit to another screen, such as the emergency steps. */
const dialogues = new Map<string, Dialogue>();
const readOut = new WeakSet<Turn>();

function dialogueAbout(plotId?: string): Dialogue {
  const key = `${session.value?.id} ${plotId}`;
  const dialogue = dialogues.get(key) ?? new Dialogue(plotId);
  dialogues.set(key, dialogue);
  return dialogue;
}

export function Talk({ plot }: { plot?: Pick<Schema<"PublicPlot">, "id"> | null }) {
  const dialogue = dialogueAbout(plot?.id);
  const stage = dialogue.stage.value;
  const view = useRef<HTMLDivElement>(null);
  useEffect(() => dialogue.leave, [dialogue]);
  useLayoutEffect(() => {
    if (route.value[1] === "type") view.current?.querySelector("input")?.focus();
  }, []);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    // The button that had the focus has just gone.
    if (document.activeElement !== document.body) return;
    const first = view.current?.querySelector<HTMLElement>("[data-first]") ?? view.current;
    first?.focus({ preventScroll: true });
  }, [stage]);

  return (
    <div ref={view} class="voice stack" tabIndex={-1}>
      {stage.is === "ready" && <Ready of={dialogue} notice={stage.notice} />}
      {stage.is === "recording" && <Recording of={dialogue} />}
      {stage.is === "waiting" && <Waiting of={dialogue} question={stage.question} />}
      {stage.is === "confirming" && <ReadBack of={dialogue} {...stage} />}
      {stage.is === "failed" && (
        <>
          {stage.question && <Asked text={stage.question} />}
          <Failure error={stage.error} retry={stage.retry} />
          <Dock of={dialogue} withMic />
        </>
      )}
    </div>
  );
}

function Ready({ of: dialogue, notice }: { of: Dialogue; notice?: Notice }) {
  const turns = dialogue.turns.value;
  const last = turns.at(-1);
  useEffect(() => void (last && readOut.add(last)), [last]);
  const told = notice ?? (last ? undefined : obstacle());
  return (
    <>
      {told && <Told key={told} notice={told} />}
      {last && (
        <Answer key={last.id} turn={last} fresh={!readOut.has(last)} onChoose={dialogue.say} />
      )}
      <Earlier turns={turns.slice(0, -1)} />
      {!last && !told && <Invitation of={dialogue} />}
      {!last && !notice && (
        <div class="phone-tiles">
          <button type="button" class="phone-tile" onClick={() => dialogue.say(t("when"))}>
            <CloudSun size={28} /> {t("when")}
          </button>
          <button type="button" class="phone-tile" onClick={() => dialogue.say(t("wasted"))}>
            <IndianRupee size={28} /> {t("wasted")}
          </button>
        </div>
      )}
      <Dock of={dialogue} withMic={!!(last || told)} />
    </>
  );
}

/** Its one round button speaks, or sends once something is typed. */
function Dock({ of: dialogue, withMic }: { of: Dialogue; withMic: boolean }) {
  const [text, setText] = useState("");
  const question = text.trim();
  return (
    <form
      class="voice-dock"
      onSubmit={(event) => {
        event.preventDefault();
        if (question) dialogue.say(question);
      }}
    >
      <input
        aria-label={t("type")}
        placeholder={t("type")}
        value={text}
        maxLength={LONGEST_TEXT}
        enterKeyHint="send"
        autocomplete="off"
        onInput={(event) => setText(event.currentTarget.value)}
      />
      {question || !withMic || obstacle() ? (
        <button type="submit" class="primary" aria-label={t("send")} disabled={!question}>
          <SendHorizontal size={26} />
        </button>
      ) : (
        <button type="button" class="primary" aria-label={t("speak")} onClick={dialogue.listen}>
          <Mic size={32} />
        </button>
      )}
    </form>
  );
}
