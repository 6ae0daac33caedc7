import { PiggyBank, ShoppingBag, ThumbsDown, Wallet } from "lucide-preact";
import { rupees } from "../../ui/format";
import { words } from "../../ui/language";
import type { Overview } from "../data";
import { Speak } from "../voice/Speak";
import { Entries } from "./Timeline";
import "./record.css";

const t = words({
  spent: { en: "Spent on sprays", hi: "दवा पर खर्च", te: "మందుల ఖర్చు" },
  wasted: { en: "Of that, wasted", hi: "उसमें से बेकार गया", te: "అందులో వృథా" },
  saved: { en: "Saved by checking", hi: "जाँच से बचे", te: "తనిఖీతో ఆదా" },
  bought: { en: "Bought, not yet sprayed", hi: "खरीदा, अभी छिड़का नहीं", te: "కొని, ఇంకా కొట్టనివి" },
  provisional: {
    en: "{amount} of it is sure only once you log what you used instead.",
    hi: "इसमें से {amount} तब पक्के होंगे जब आप बताएँगे कि बदले में क्या डाला।",
    te: "బదులుగా ఏం వాడారో చెప్పాకే ఇందులో {amount} ఖాయం అవుతుంది.",
  },
});

const TOTALS = [
  { name: "spent", Icon: Wallet, tone: "info" },
  { name: "wasted", Icon: ThumbsDown, tone: "bad" },
  { name: "saved", Icon: PiggyBank, tone: "good" },
  { name: "bought", Icon: ShoppingBag, tone: "warn" },
] as const;

export function Money({ overview }: { overview: Overview }) {
  const totals = TOTALS.filter(({ name }) => name !== "bought" || overview.bought);
  const most = Math.max(1, ...totals.map(({ name }) => overview[name]));
  const doubt = overview.provisional
    ? t("provisional", { amount: rupees(overview.provisional) })
    : "";
  const spoken = totals.map(({ name }) => `${t(name)}: ${rupees(overview[name])}.`);
  const counted = overview.entries.filter(
    (entry) =>
      (entry.kind === "spray" && entry.cost) ||
      (entry.kind === "check" && entry.saved) ||
      (entry.kind === "purchase" && entry.unused),
  );
  return (
    <>
      {totals.map(({ name, Icon, tone }) => (
        <div key={name} class={`record-total ${tone}`}>
          <Icon size={36} />
          <p>
            {t(name)} <strong>{rupees(overview[name])}</strong>
          </p>
          <span class="record-bar" style={{ width: `${(100 * overview[name]) / most}%` }} />
        </div>
      ))}
      {doubt && <p class="muted">{doubt}</p>}
      <Speak text={[...spoken, doubt].join(" ").trim()} />
      <Entries entries={counted} />
    </>
  );
}
