import { Lightbulb, type LucideIcon } from "lucide-preact";
import { day, sentenceCase } from "../../ui/format";
import { MOVES } from "../markets/beliefs";
import { VERDICTS } from "../plots/Judgement";
import type { Evidence } from "./kinds";

const ADVICE = { icon: Lightbulb, tone: "info", label: "What suits" };

/** A verdict or a belief says this before any figure is read. */
export function Banner({ evidence }: { evidence: Evidence }) {
  if ("reasons" in evidence) {
    const { verdict, product, target, crop, groups } = evidence;
    const sign = verdict ? VERDICTS[verdict] : ADVICE;
    return <Sign {...sign} about={[product, ...groups, target, crop]} />;
  }
  if (!("citations" in evidence)) return null;
  const { direction, held_from, held_until, place, period } = evidence;
  const { icon, label, badge } = MOVES[direction];
  const held = held_until ? `${day(held_from)} to ${day(held_until)}` : `since ${day(held_from)}`;
  return (
    <Sign
      icon={icon}
      tone={held_until ? "past" : badge}
      label={held_until ? `${label}, no longer believed` : label}
      about={[`held ${held}`, place, period]}
    />
  );
}

function Sign(props: { icon: LucideIcon; tone: string; label: string; about: (string | null)[] }) {
  return (
    <div class={`evidence-banner ${props.tone}`}>
      <props.icon size={28} />
      <p>
        <strong>{props.label}</strong>
        {sentenceCase(props.about.filter(Boolean).join(" · "))}
      </p>
    </div>
  );
}
