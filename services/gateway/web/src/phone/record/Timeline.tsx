import { CircleHelp, CloudUpload, NotebookPen, NotebookText, ShieldQuestion } from "lucide-preact";
import type { Schema } from "../../api/client";
import { day, rupees } from "../../ui/format";
import { Empty } from "../../ui/Loaded";
import { words } from "../../ui/language";
import { local, type Overview, type Plot } from "../data";
import { farmHref } from "../links";
import { queued } from "../offline/outbox";
import { PestPicture } from "../pick/PestPicture";
import { Sign } from "../Sign";
import { verdictWords } from "../Verdict";
import { outcomePath, REPLIES, replyWords } from "./outcomes";
import { Purchase } from "./Purchase";
import "../pick/pick.css";
import "./record.css";

const t = words({
  empty: { en: "Nothing is recorded yet.", hi: "अभी कुछ दर्ज नहीं है।", te: "ఇంకా ఏదీ నమోదు కాలేదు." },
  log: { en: "Log a spray", hi: "छिड़काव दर्ज करें", te: "పిచికారీ నమోదు" },
  unsent: { en: "Not sent yet", hi: "अभी भेजा नहीं", te: "ఇంకా పంపలేదు" },
  open: { en: "Result?", hi: "नतीजा?", te: "ఫలితం?" },
  checked: { en: "Checked", hi: "जाँच की", te: "తనిఖీ చేశారు" },
  saved: { en: "{amount} not spent", hi: "{amount} बचे", te: "{amount} ఆదా" },
  more: {
    en: "Your officer can show older entries.",
    hi: "इससे पुराना हिसाब आपके अधिकारी दिखा सकते हैं।",
    te: "పాత వివరాలు మీ అధికారి చూపగలరు.",
  },
});

type Entry = Overview["entries"][number];

export function Timeline({ plot, overview }: { plot: Plot; overview: Overview }) {
  const waiting = queued.value.filter((item) => !item.refusal);
  const unsent = waiting.filter(
    ({ path, json }) =>
      path === "/v1/treatments" && (json as Schema<"NewTreatment">).plot_id === plot.id,
  );
  const entries = overview.entries.filter(
    ({ id }) => !waiting.some(({ method, path }) => method === "DELETE" && path.endsWith(id)),
  );
  if (!unsent.length && !entries.length) {
    return (
      <Empty icon={NotebookText} title={t("empty")}>
        <a class="button primary" href={farmHref("log")}>
          {t("log")}
        </a>
      </Empty>
    );
  }
  return (
    <>
      {unsent.map(({ key, label }) => (
        <p key={key} class="card phone-row">
          <span class="phone-mark warn">
            <CloudUpload size={24} />
          </span>
          <span>
            {label} <small>{t("unsent")}</small>
          </span>
        </p>
      ))}
      <Entries entries={entries} />
      {overview.more && <p class="muted">{t("more")}</p>}
    </>
  );
}

export const Entries = ({ entries }: { entries: Entry[] }) => (
  <ol class="record-entries">
    {entries.map((entry, index) => (
      <li key={entry.id}>
        {entry.day !== entries[index - 1]?.day && <h2>{day(entry.day)}</h2>}
        {entry.kind === "spray" && <Spray spray={entry} />}
        {entry.kind === "check" && <Check check={entry} />}
        {entry.kind === "purchase" && <Purchase entry={entry} />}
        {entry.kind === "note" && (
          <p class="card phone-row">
            <span class="phone-mark info">
              <NotebookPen size={24} />
            </span>
            <span>{entry.text}</span>
          </p>
        )}
      </li>
    ))}
  </ol>
);

function Spray({ spray }: { spray: Schema<"SprayEntry"> }) {
  const unsent = queued.value.filter(
    (item) => !item.refusal && item.path === outcomePath(spray.id),
  );
  const outcome =
    (unsent.at(-1)?.json as Schema<"OutcomeReport"> | undefined)?.outcome ?? spray.outcome;
  const known = outcome && outcome !== "too_early" ? outcome : undefined;
  const { Icon, tone } = known ? REPLIES[known] : { Icon: CircleHelp, tone: "" };
  return (
    <a class="button phone-row" href={farmHref("followup", spray.id)}>
      <PestPicture name={spray.pest} kind={spray.pest_kind} size={44} />
      <span>
        {local(spray.product_label)}
        <small>
          {[local(spray.pest_label), spray.cost && rupees(spray.cost)].filter(Boolean).join(" · ")}
        </small>
      </span>
      <span class={`record-outcome ${tone}`}>
        <Icon size={22} /> {known ? replyWords(known) : t("open")}
      </span>
    </a>
  );
}

/** An old "allow" is no answer for today, so it is never shown again. */
function Check({ check }: { check: Schema<"CheckEntry"> }) {
  const warning = check.verdict === "allow" ? null : check.verdict;
  const subject = [check.product_label, check.pest_label].map(local).filter(Boolean);
  const said = [
    warning ? verdictWords(warning) : t("checked"),
    check.saved && t("saved", { amount: rupees(check.saved) }),
  ];
  return (
    <p class="phone-row record-check">
      <span class="phone-mark">
        {warning ? <Sign look={warning} size={36} /> : <ShieldQuestion size={28} />}
      </span>
      <span>
        {subject.join(" · ")} <small>{said.filter(Boolean).join(" · ")}</small>
      </span>
    </p>
  );
}
