import { ArrowRight, CloudRain, Lightbulb, SprayCan, Undo2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Schema } from "../../api/client";
import { day } from "../../ui/format";
import { Failure } from "../../ui/Loaded";
import { words } from "../../ui/language";
import { useAction } from "../../ui/useAction";
import { choosePlot, local } from "../data";
import { OPEN } from "../flows/answers";
import { farmHref } from "../links";
import { submit } from "../offline/outbox";
import { PestPicture } from "../pick/PestPicture";
import { Speak } from "../voice/Speak";
import { outcomePath, REPLIES, type Reply, replyWords } from "./outcomes";
import "../pick/pick.css";
import "./record.css";

const t = words({
  outcome: { en: "Did it work?", hi: "असर हुआ?", te: "పని చేసిందా?" },
  advice: { en: "What did you spray?", hi: "आपने क्या छिड़का?", te: "ఏ మందు కొట్టారు?" },
  saved: { en: "Saved", hi: "दर्ज हो गया", te: "నమోదైంది" },
  queued: { en: "Kept on this phone", hi: "फ़ोन में रख लिया", te: "ఫోన్‌లో దాచాం" },
  undo: { en: "Undo", hi: "वापस लें", te: "రద్దు చేయి" },
  change: { en: "Change", hi: "बदलें", te: "మార్చు" },
  ok: { en: "OK", hi: "ठीक है", te: "సరే" },
  why: { en: "Was there a reason?", hi: "कोई वजह थी?", te: "కారణం ఏదైనా ఉందా?" },
  instead: { en: "What suits instead?", hi: "अब क्या डालें?", te: "ఇప్పుడు ఏది కొట్టాలి?" },
  log: { en: "Log that spray", hi: "छिड़काव दर्ज करें", te: "పిచికారీ నమోదు" },
});

type Cause = NonNullable<Schema<"PublicTreatment">["cause"]>;

const causeWords = words<Cause>({
  rain: { en: "It rained after spraying", hi: "छिड़काव के बाद बारिश हुई", te: "కొట్టాక వాన పడింది" },
  under_dose: { en: "I used less than the dose", hi: "दवा कम डाली थी", te: "మోతాదు తక్కువ వేశాను" },
  expired: { en: "The pack had expired", hi: "दवा एक्सपायर थी", te: "మందు గడువు దాటింది" },
  fake: { en: "The product was fake", hi: "दवा नकली थी", te: "మందు నకిలీది" },
  wrong_pest: {
    en: "It was a different pest",
    hi: "कीट या रोग दूसरा था",
    te: "అది వేరే పురుగు లేదా తెగులు",
  },
});
const CAUSES: Cause[] = ["rain", "under_dose", "expired", "fake", "wrong_pest"];

export type Asked = Schema<"DueQuestion"> | Schema<"SprayEntry">;

export const replyPath = ({ kind, id, plot_id }: Asked) =>
  kind === "advice" ? `/v1/plots/${plot_id}/advice/${id}` : outcomePath(id);

interface Props {
  /** As it stood before any answer given here, which is what an undo brings back. */
  about: Asked;
  showsPlot?: boolean;
  /** The first tap: from now on the question must stay, though it is no longer due. */
  onTouched?: () => void;
  onDone: () => void;
}

/** One tap answers it, and is saved at once. */
export function Question({ about, showsPlot, onTouched, onDone }: Props) {
  const [given, setGiven] = useState<{ reply: Reply; cause?: Cause; sent: boolean }>();
  const heading = useRef<HTMLHeadingElement>(null);
  const isAdvice = about.kind === "advice";
  const subject = [about.product_label, about.pest_label].map(local).filter(Boolean);
  const details = [
    ...subject.slice(1),
    day(about.day),
    showsPlot && about.kind !== "spray" && about.plot_name,
  ];

  const put = (reply: Reply, cause?: string) =>
    submit({
      label: [...subject, replyWords(reply)].join(" · "),
      method: "PUT",
      path: replyPath(about),
      json: isAdvice ? { did: reply } : { outcome: reply, cause },
    });
  const act = useAction(async (reply?: Reply, cause?: Cause) => {
    onTouched?.();
    if (reply) return setGiven({ reply, cause, sent: (await put(reply, cause)).sent });
    // "Too early" is how the record takes an outcome back.
    if (about.kind === "spray") await put(about.outcome ?? "too_early", about.cause_said);
    else if (!isAdvice) await put("too_early");
    setGiven(undefined);
  });
  const shown = useRef(given?.reply);
  useEffect(() => {
    if (shown.current !== given?.reply) heading.current?.focus();
    shown.current = given?.reply;
  }, [given?.reply]);

  const question = t(isAdvice ? "advice" : "outcome");
  const offered: Reply[] = isAdvice
    ? ["sprayed_it", "something_else", "nothing"]
    : ["worked", "partly", "failed"];
  const button = (reply: Reply, look: string) => {
    const { Icon, tone } = REPLIES[reply];
    return (
      <button
        key={reply}
        type="button"
        class={`${look} ${tone}`}
        aria-busy={act.busy}
        onClick={() => act.run(reply)}
      >
        <Icon size={look ? 36 : 20} /> {replyWords(reply)}
      </button>
    );
  };
  return (
    <section class="card stack question">
      <div class="question-about">
        <PestPicture name={about.pest} kind={about.pest_kind} size={56} />
        <div>
          <h2 ref={heading} tabIndex={-1}>
            {given ? t(given.sent ? "saved" : "queued") : question}
          </h2>
          <strong>{subject[0]}</strong>
          <small>{details.filter(Boolean).join(" · ")}</small>
        </div>
      </div>
      {given ? (
        <Answered about={about} {...given} onCause={(cause) => act.run(given.reply, cause)}>
          <button type="button" aria-busy={act.busy} onClick={() => act.run()}>
            <Undo2 size={22} /> {t(isAdvice ? "change" : "undo")}
          </button>
          <button type="button" class="primary" onClick={onDone}>
            {t("ok")} <ArrowRight size={22} />
          </button>
        </Answered>
      ) : (
        <>
          <div class="question-replies">
            {offered
              .filter((reply) => reply !== "sprayed_it" || about.product)
              .map((reply) => button(reply, "phone-tile"))}
          </div>
          <div class="row spread">
            <Speak
              text={
                about.kind === "spray"
                  ? `${subject.join(", ")}. ${question}`
                  : local(about.question)
              }
            />
            {!isAdvice && button("too_early", "")}
          </div>
        </>
      )}
      <Failure error={act.error} />
    </section>
  );
}

interface AnsweredProps {
  about: Asked;
  reply: Reply;
  cause?: Cause;
  onCause: (cause?: Cause) => void;
  children: ComponentChildren;
}

/** The answer lies where the buttons were, so that a second tap does nothing. */
function Answered({ about, reply, cause, onCause, children }: AnsweredProps) {
  const { Icon, tone } = REPLIES[reply];
  const target = about.pest ?? about.target;
  const toPlot = () => choosePlot(about.plot_id);
  const used = reply === "sprayed_it" ? about.product : reply === "something_else" && OPEN;
  return (
    <>
      <p class={`question-given ${tone}`}>
        <Icon size={36} /> {replyWords(reply)}
      </p>
      <div class="phone-tiles">{children}</div>
      {reply === "failed" && (
        <details class="phone-fold">
          <summary>
            <CloudRain size={24} /> <span>{t("why")}</span>
          </summary>
          <div class="stack">
            {CAUSES.map((each) => (
              <button
                key={each}
                type="button"
                aria-pressed={each === cause}
                onClick={() => onCause(each === cause ? undefined : each)}
              >
                {causeWords(each)}
              </button>
            ))}
          </div>
        </details>
      )}
      {reply === "failed" && target && (
        <a class="button info" href={farmHref("advice", target)} onClick={toPlot}>
          <Lightbulb size={24} /> {t("instead")}
        </a>
      )}
      {used && (
        <a class="button info" href={farmHref("log", target, used)} onClick={toPlot}>
          <SprayCan size={24} /> {t("log")}
        </a>
      )}
    </>
  );
}
