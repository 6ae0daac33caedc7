import { CalendarDays, Check, CloudUpload, IndianRupee, Pencil, SprayCan } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Schema } from "../../api/client";
import { day, rupees } from "../../ui/format";
import { Failure, Loaded } from "../../ui/Loaded";
import { words } from "../../ui/language";
import { useAction } from "../../ui/useAction";
import type { Plot } from "../data";
import { farmHref, farmRedirect } from "../links";
import { submit } from "../offline/outbox";
import { Reminders } from "../offline/Reminders";
import { type Choices, findPest, pestLabel, productLabel, useChoices } from "../pick/choices";
import { isDay } from "../pick/days";
import { Keypad } from "../pick/Keypad";
import { PestPicture } from "../pick/PestPicture";
import { PickDay } from "../pick/PickDay";
import { PickPest } from "../pick/PickPest";
import { PickProduct } from "../pick/PickProduct";
import { Screen } from "../Screen";
import { Speak } from "../voice/Speak";
import { amountOf, isAmount, isText, readAnswers } from "./answers";
import "./flows.css";

const t = words({
  pest: { en: "Sprayed for what?", hi: "किस पर छिड़का?", te: "దేనికి కొట్టారు?" },
  product: { en: "Which product?", hi: "कौन-सी दवा?", te: "ఏ మందు?" },
  day: { en: "On which day?", hi: "किस दिन?", te: "ఏ రోజు?" },
  cost: { en: "What did it cost?", hi: "खर्च कितना हुआ?", te: "ఖర్చు ఎంత?" },
  review: { en: "Is this right?", hi: "क्या यह सही है?", te: "ఇది సరేనా?" },
  noCost: { en: "Cost not known", hi: "खर्च पता नहीं", te: "ఖర్చు తెలియదు" },
  change: { en: "Change", hi: "बदलें", te: "మార్చు" },
  save: { en: "Yes, save", hi: "हाँ, दर्ज करें", te: "అవును, నమోదు చేయి" },
  saved: { en: "Saved", hi: "दर्ज हो गया", te: "నమోదైంది" },
  queued: { en: "Kept on this phone", hi: "फ़ोन में रख लिया", te: "ఫోన్‌లో దాచాం" },
  later: {
    en: "It will be sent when there is a network.",
    hi: "नेटवर्क आने पर चला जाएगा।",
    te: "నెట్‌వర్క్ వచ్చాక వెళ్తుంది.",
  },
  ok: { en: "OK", hi: "ठीक है", te: "సరే" },
});

const TITLES = ["pest", "product", "day", "cost", "review"] as const;
type Flow = ReturnType<typeof readAnswers>;

export function LogSpray({ plot, today, given }: { plot: Plot; today: string; given: string[] }) {
  const isPast = (text: string) => isDay(text) && text <= today;
  const flow = readAnswers("log", given, [isText, isText, isPast, isAmount]);
  const { step, answer } = flow;
  const loaded = useChoices(plot.id);
  return (
    <Screen title={t(TITLES[step] ?? "review")} about={plot.name} back={flow.back}>
      <Loaded of={loaded}>
        {(choices) => (
          <>
            {step === 0 && <PickPest choices={choices} onPick={answer} />}
            {step === 1 && <PickProduct choices={choices} pest={flow.answers[0]} onPick={answer} />}
            {step === 2 && <PickDay today={today} onPick={answer} />}
            {step === 3 && <Keypad onPick={answer} />}
            {step === 4 && <ReadBack plot={plot} choices={choices} flow={flow} />}
          </>
        )}
      </Loaded>
    </Screen>
  );
}

function ReadBack({ plot, choices, flow }: { plot: Plot; choices: Choices; flow: Flow }) {
  const [target = "", product = "", applied_on = "", amount = ""] = flow.answers;
  const cost = amountOf(amount);
  const lines: [ComponentChildren, string][] = [
    [
      <PestPicture name={target} kind={findPest(choices, target)?.kind} size={44} />,
      pestLabel(choices, target),
    ],
    [<SprayCan size={26} />, productLabel(choices, product)],
    [<CalendarDays size={26} />, day(applied_on)],
    [<IndianRupee size={26} />, cost === undefined ? t("noCost") : rupees(cost)],
  ];
  const said = lines.map(([, text]) => text);
  const save = useAction(async () => {
    const json: Schema<"NewTreatment"> = { plot_id: plot.id, target, product, applied_on, cost };
    const { sent } = await submit({
      label: said.join(" · "),
      method: "POST",
      path: "/v1/treatments",
      json,
    });
    farmRedirect(sent ? "saved" : "queued");
  });
  return (
    <>
      {lines.map(([picture, text], index) => (
        <a key={index} class="button phone-row flow-line" href={farmHref(...flow.reopened(index))}>
          <span class="phone-mark good">{picture}</span>
          <span>{text}</span>
          <Pencil size={20} role="img" aria-label={t("change")} aria-hidden="false" />
        </a>
      ))}
      <Speak text={`${[plot.name, ...said].join(", ")}. ${t("review")}`} auto />
      <Failure error={save.error} />
      <button type="button" class="phone-big primary" aria-busy={save.busy} onClick={save.run}>
        <Check size={30} /> {t("save")}
      </button>
    </>
  );
}

export const Saved = ({ plot, sent }: { plot: Plot; sent: boolean }) => (
  <Screen title={t(sent ? "saved" : "queued")} about={plot.name}>
    <div class="flow-end">
      <span class={sent ? "good" : "warn"}>
        {sent ? <Check size={88} /> : <CloudUpload size={88} />}
      </span>
      <strong>{t(sent ? "saved" : "queued")}</strong>
      {!sent && <p class="muted">{t("later")}</p>}
    </div>
    {sent && <Reminders />}
    <a class="button phone-big primary" href={farmHref()}>
      {t("ok")}
    </a>
  </Screen>
);
