import { Spinner } from "../../ui/Loaded";
import { words } from "../../ui/language";
import { Sign } from "../Sign";
import { Speak } from "../voice/Speak";
import { findBlock } from "./blocks";
import { Dated, useList, why } from "./DoNotSpray";
import "../verdict.css";

const t = words({
  stop: { en: "Do not spray", hi: "न छिड़कें", te: "పిచికారీ చేయవద్దు" },
  unknown: { en: "Cannot check now", hi: "अभी जाँच नहीं हो सकती", te: "ఇప్పుడు తనిఖీ చేయలేము" },
  wait: {
    en: "Check again with a network before you buy",
    hi: "खरीदने से पहले नेटवर्क में फिर जाँचें",
    te: "కొనే ముందు నెట్‌వర్క్ ఉన్నప్పుడు మళ్ళీ తనిఖీ చేయండి",
  },
});

interface Props {
  plot: { id: string };
  product: string;
  target: string;
}

/** It has two answers, and neither is "allow": a neighbour may have reported a failure since. */
export function OfflineVerdict({ plot, product, target }: Props) {
  const { data: list, error } = useList(plot.id);
  if (!list && !error) return <Spinner />;
  const block = list && findBlock(list, product, target);
  const [headline, reason] = block ? [t("stop"), why(block)] : [t("unknown"), t("wait")];
  const look = block ? "block" : "unknown";
  return (
    <div class={`verdict stack verdict-${look}`}>
      <section class="verdict-banner" role="alert">
        <Sign look={look} size={120} />
        <h2>{headline}</h2>
        <strong>{list?.products[product]?.label ?? product}</strong>
        <p>{reason}</p>
        {block && <Dated list={list} />}
      </section>
      <Speak text={`${headline}. ${reason}.`} auto />
    </div>
  );
}
