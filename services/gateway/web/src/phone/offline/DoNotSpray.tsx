import { Ban, CalendarClock, CloudOff } from "lucide-preact";
import { Unreachable } from "../../api/client";
import { day } from "../../ui/format";
import { Empty, Loaded } from "../../ui/Loaded";
import { language, words } from "../../ui/language";
import { useLoad } from "../../ui/useLoad";
import { loadList } from "./blockList";
import type { Block, List } from "./blocks";
import { online } from "./online";
import { queued } from "./outbox";
import "./offline.css";

const t = words({
  title: { en: "Do not spray", hi: "न छिड़कें", te: "పిచికారీ చేయవద్దు" },
  asOf: { en: "List of {day}", hi: "{day} की सूची", te: "{day} నాటి జాబితా" },
  none: {
    en: "This phone has no list yet.",
    hi: "इस फ़ोन में अभी सूची नहीं है।",
    te: "ఈ ఫోన్‌లో ఇంకా జాబితా లేదు.",
  },
  rest: {
    en: "What is not listed may still be wrong. Check it before you buy.",
    hi: "जो सूची में नहीं है, वह भी गलत हो सकता है। खरीदने से पहले जाँचें।",
    te: "జాబితాలో లేనిది కూడా సరికాకపోవచ్చు. కొనే ముందు తనిఖీ చేయండి.",
  },
  brands: { en: "Brands", hi: "ब्रांड", te: "బ్రాండ్లు" },
  failed_here: {
    en: "This group failed on your plot",
    hi: "यह समूह आपके खेत में नाकाम रहा",
    te: "ఈ గ్రూపు మీ పొలంలో పని చేయలేదు",
  },
  failed_in_village: {
    en: "This group failed in your village",
    hi: "यह समूह आपके गाँव में नाकाम रहा",
    te: "ఈ గ్రూపు మీ ఊరిలో పని చేయలేదు",
  },
  banned: { en: "Banned in India", hi: "भारत में प्रतिबंधित", te: "భారతదేశంలో నిషేధం" },
  restricted: { en: "Barred on this crop", hi: "इस फ़सल पर मना है", te: "ఈ పంటపై నిషేధం" },
  injures_crop: { en: "Harms this crop", hi: "इस फ़सल को नुकसान", te: "ఈ పంటకు హాని" },
});

const OWN_WORDS = ["failed_in_village", "banned", "restricted", "injures_crop"] as const;

export const why = (block: Block) =>
  t(OWN_WORDS.find((rule) => rule === block.rule) ?? "failed_here");

export const useList = (plotId: string) =>
  useLoad(() => loadList(plotId), [plotId, language.value, online.value, queued.value.length]);

export const Dated = ({ list }: { list: List }) => (
  <p class="offline-dated">
    <CalendarClock size={18} /> {t("asOf", { day: day(list.day) })}
  </p>
);

export function DoNotSpray({ plot }: { plot: { id: string } }) {
  const list = useList(plot.id);
  if (list.error instanceof Unreachable) return <Empty icon={CloudOff} title={t("none")} />;
  return (
    <Loaded of={list}>
      {(known) => (
        <section class="stack" aria-label={t("title")}>
          <Dated list={known} />
          <ul class="offline-list">
            {known.by_pest.map((block) => (
              <li key={block.pest + block.actives} class="card offline-block">
                <div class="offline-line">
                  <span class="offline-mark danger">
                    <Ban size={26} />
                  </span>
                  <div>
                    <h2>{block.pest}</h2>
                    <p>{why(block)}</p>
                  </div>
                </div>
                <ul class="offline-names">
                  {labels(known, block.actives).map((label) => (
                    <li key={label}>{label}</li>
                  ))}
                </ul>
                {block.brands.length > 0 && (
                  <Folded title={t("brands")} names={labels(known, block.brands)} />
                )}
              </li>
            ))}
            {known.any_pest.map((block) => (
              <li key={block.rule} class="card offline-barred">
                <Folded
                  title={why(block)}
                  names={labels(known, [...block.actives, ...block.brands])}
                />
              </li>
            ))}
          </ul>
          <p class="muted">{t("rest")}</p>
        </section>
      )}
    </Loaded>
  );
}

function Folded({ title, names }: { title: string; names: string[] }) {
  return (
    <details class="offline-folded">
      <summary>
        {title} <span class="badge bad">{names.length}</span>
      </summary>
      <p>{[...names].sort(new Intl.Collator(language.value).compare).join(", ")}</p>
    </details>
  );
}

const labels = (list: List, names: string[]) =>
  names.map((name) => list.products[name]?.label ?? name);
