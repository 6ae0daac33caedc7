/** What the screen shows between a tap on the microphone and an answer. */
import {
  Check,
  CloudOff,
  Ear,
  EarOff,
  LockOpen,
  Mic,
  MicOff,
  Square,
  UserRound,
  X,
} from "lucide-preact";
import { Spinner } from "../../ui/Loaded";
import { Asked } from "./Answer";
import type { Dialogue, Notice } from "./dialogue";
import { MOST_SECONDS } from "./microphone";
import { Speak } from "./Speak";
import { t } from "./words";

export function Invitation({ of: dialogue }: { of: Dialogue }) {
  return (
    <div class="voice-centre">
      <button
        type="button"
        class="voice-mic primary"
        aria-label={t("speak")}
        onClick={dialogue.listen}
      >
        <Mic size={72} />
      </button>
      <strong>{t("tap")}</strong>
    </div>
  );
}

export function Recording({ of: dialogue }: { of: Dialogue }) {
  const { level, seconds } = dialogue.meter.value;
  return (
    <>
      <div class="voice-centre" style={{ "--level": level, "--spent": seconds / MOST_SECONDS }}>
        <h2>{t("listening")}</h2>
        <div class="voice-halo">
          <button
            type="button"
            class="voice-mic danger"
            aria-label={t("done")}
            onClick={dialogue.finish}
            data-first
          >
            <Square size={52} fill="currentColor" />
          </button>
        </div>
        <meter class="visually-hidden" aria-label={t("loudness")} value={level} />
        <strong>{t("tapWhenDone")}</strong>
        <span class="muted" role="timer">
          0:{String(Math.floor(seconds)).padStart(2, "0")}
        </span>
      </div>
      <Cancel of={dialogue} />
    </>
  );
}

export function Waiting({ of: dialogue, question }: { of: Dialogue; question?: string }) {
  return (
    <>
      {question && <Asked text={question} />}
      <div class="voice-centre">
        <Spinner />
        <strong>{t("wait")}</strong>
      </div>
      {!question && <Cancel of={dialogue} />}
    </>
  );
}

const Cancel = ({ of: dialogue }: { of: Dialogue }) => (
  <button type="button" onClick={dialogue.abandon}>
    <X size={22} /> {t("cancel")}
  </button>
);

export function ReadBack({
  of: dialogue,
  text,
  sound,
}: {
  of: Dialogue;
  text: string;
  sound: Blob;
}) {
  return (
    <>
      <section class="card stack voice-heard">
        <h2>
          <Ear size={24} /> {t("heard")}
        </h2>
        <blockquote>{text}</blockquote>
        <Speak text={`${t("heard")}: ${text}\n${t("right")}`} auto />
      </section>
      <h2 class="voice-question">{t("right")}</h2>
      <button type="button" class="phone-big primary" onClick={() => dialogue.say(text)}>
        <Check size={32} strokeWidth={3} /> {t("yes")}
      </button>
      <div class="phone-tiles">
        <button type="button" class="phone-tile" onClick={dialogue.listen}>
          <Mic size={28} /> {t("again")}
        </button>
        <button
          type="button"
          class="phone-tile"
          onClick={() => dialogue.tellOfficer(sound, "misheard", text)}
        >
          <UserRound size={28} /> {t("misheard")}
        </button>
      </div>
    </>
  );
}

const SIGNS = {
  insecure: LockOpen,
  denied: MicOff,
  missing: MicOff,
  silence: EarOff,
  unclear: UserRound,
  noModel: UserRound,
  sent: UserRound,
  queued: CloudOff,
};
const WITH_OFFICER: Notice[] = ["unclear", "noModel", "sent", "queued"];

export function Told({ notice }: { notice: Notice }) {
  const Sign = SIGNS[notice];
  // Nobody has yet understood the recording, and it may have been a call for help.
  const warning = WITH_OFFICER.includes(notice) ? t("ifIll") : "";
  return (
    <div class={`voice-notice ${warning ? "info" : "warn"}`} role="status">
      <Sign size={32} />
      <div class="stack">
        <strong>{t(notice)}</strong>
        {warning && <p class="small">{warning}</p>}
        <Speak text={`${t(notice)} ${warning}`} auto />
      </div>
    </div>
  );
}
