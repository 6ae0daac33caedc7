import {
  CircleCheck,
  CircleHelp,
  Lightbulb,
  type LucideIcon,
  MoveRight,
  OctagonX,
  TrendingDown,
  TrendingUp,
  TriangleAlert,
} from "lucide-preact";
import { day, sentenceCase } from "../../ui/format";
import { ImageryChart } from "./ImageryViews";
import { type Evidence, isImagery } from "./kinds";
import { DIRECTIONS } from "./Records";

const VERDICTS = {
  block: { icon: OctagonX, tone: "bad", title: "Do not spray" },
  caution: { icon: TriangleAlert, tone: "warn", title: "Think twice" },
  unknown: { icon: CircleHelp, tone: "warn", title: "Not known" },
  allow: { icon: CircleCheck, tone: "good", title: "Nothing against it" },
  advice: { icon: Lightbulb, tone: "info", title: "What suits" },
};
const ARROWS = { up: TrendingUp, down: TrendingDown, flat: MoveRight };

/** A verdict, a belief or a chart: what evidence says before any figure is read. */
export function Glance({ evidence }: { evidence: Evidence }) {
  if (isImagery(evidence)) return <ImageryChart evidence={evidence} />;
  if ("reasons" in evidence) {
    const { verdict, product, target, crop, groups } = evidence;
    const about = [product, ...groups, target, crop];
    return <Banner {...VERDICTS[verdict ?? "advice"]} about={about} />;
  }
  if (!("citations" in evidence)) return null;
  const { direction, held_from, held_until, place, period } = evidence;
  const held = held_until ? `${day(held_from)} to ${day(held_until)}` : `since ${day(held_from)}`;
  return (
    <Banner
      icon={ARROWS[direction]}
      tone={held_until ? "past" : "info"}
      title={`${DIRECTIONS[direction]}${held_until ? ", no longer believed" : ""}`}
      about={[`held ${held}`, place, period]}
    />
  );
}

function Banner(props: {
  icon: LucideIcon;
  tone: string;
  title: string;
  about: (string | null)[];
}) {
  return (
    <div class={`evidence-banner ${props.tone}`}>
      <props.icon size={28} />
      <p>
        <strong>{props.title}</strong>
        {sentenceCase(props.about.filter(Boolean).join(" · "))}
      </p>
    </div>
  );
}
