import {
  Ban,
  Camera,
  EllipsisVertical,
  IndianRupee,
  Keyboard,
  Mic,
  NotebookText,
  Plus,
  ShieldCheck,
  SprayCan,
  Sprout,
} from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";

import { Empty } from "../ui/Loaded";
import { words } from "../ui/language";
import { isStaff, keepForLater, type Overview, type Plot } from "./data";
import { farmHref } from "./links";
import { menuWords } from "./Menu";
import { online } from "./offline/online";
import { plotWords } from "./Plots";
import { Due } from "./record/Due";
import { Screen } from "./Screen";
import "./home.css";

const t = words({
  none: {
    en: "You have no plot yet.",
    hi: "अभी आपका कोई खेत दर्ज नहीं है।",
    te: "మీ పొలం ఇంకా నమోదు కాలేదు.",
  },
  choose: { en: "Choose a plot.", hi: "खेत चुनें।", te: "పొలం ఎంచుకోండి." },
});

export const pageWords = words({
  talk: { en: "Speak", hi: "बोलें", te: "మాట్లాడండి" },
  type: { en: "Type", hi: "लिखें", te: "రాయండి" },
  bill: { en: "Bill photo", hi: "बिल की फ़ोटो", te: "బిల్లు ఫోటో" },
  check: { en: "Check a spray", hi: "दवा जाँचें", te: "మందు తనిఖీ" },
  log: { en: "I sprayed", hi: "मैंने छिड़का", te: "మందు కొట్టాను" },
  record: { en: "Record", hi: "रिकॉर्ड", te: "రికార్డు" },
  money: { en: "Money", hi: "पैसे", te: "డబ్బు" },
  avoid: { en: "What not to spray", hi: "क्या न छिड़कें", te: "కొట్టకూడని మందులు" },
  followup: { en: "A spray", hi: "छिड़काव", te: "పిచికారీ" },
});

const ACTIONS = [
  { name: "talk", Icon: Mic },
  { name: "bill", Icon: Camera },
  { name: "type", Icon: Keyboard },
  { name: "check", Icon: ShieldCheck },
  { name: "log", Icon: SprayCan },
  { name: "record", Icon: NotebookText },
  { name: "money", Icon: IndianRupee },
  { name: "avoid", Icon: Ban },
] as const;

/** The actions do not wait for the overview. */
export function Home({ plot, overview }: { plot: Plot; overview?: Overview }) {
  const isReady = overview !== undefined && online.value;
  useEffect(() => {
    if (isReady) keepForLater(plot).catch(() => {});
  }, [plot.id, isReady]);
  return (
    <>
      {overview && <Due due={overview.due} plotId={plot.id} />}
      <div class="home-actions">
        {ACTIONS.map(({ name, Icon }) => (
          <a key={name} class={`button phone-tile home-${name}`} href={farmHref(name)}>
            <Icon size={36} /> {pageWords(name)}
          </a>
        ))}
      </div>
    </>
  );
}

export const HomeScreen = (props: {
  title: string;
  about?: string;
  children: ComponentChildren;
}) => (
  <Screen
    {...props}
    start={
      <a class="button" href={farmHref("plots")} aria-label={plotWords("plots")}>
        <Sprout size={26} />
      </a>
    }
    end={
      <a class="button home-menu" href={farmHref("menu")}>
        <span aria-hidden="true">అ अ A</span>
        <span class="visually-hidden">{menuWords("menu")}</span>
        <EllipsisVertical size={20} />
      </a>
    }
  />
);

export function NoPlot() {
  const picks = isStaff();
  return (
    <>
      <Empty icon={Sprout} title={t(picks ? "choose" : "none")} />
      <a class="button phone-big primary" href={farmHref(picks ? "plots" : "add")}>
        {picks ? <Sprout size={28} /> : <Plus size={28} />} {plotWords(picks ? "plots" : "add")}
      </a>
      <a class="button phone-big" href={farmHref("talk")}>
        <Mic size={28} /> {pageWords("talk")}
      </a>
    </>
  );
}
