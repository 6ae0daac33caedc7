import { MoveRight, TrendingDown, TrendingUp } from "lucide-preact";
import type { Schema } from "../../api/client";
import { day } from "../../ui/format";
import { percent } from "../parts/wording";
import "./markets.css";

export type Belief = Schema<"PublicBelief">;

export const MOVES = {
  up: { label: "Rising", icon: TrendingUp, tone: "green", badge: "good" },
  down: { label: "Falling", icon: TrendingDown, tone: "red", badge: "bad" },
  flat: { label: "Steady", icon: MoveRight, tone: "blue", badge: "info" },
} as const;

export const FINDINGS = {
  new: { label: "A new belief", badge: "info" },
  reinforced: { label: "Reinforced", badge: "good" },
  contradicted: { label: "Turned", badge: "warn" },
  duplicate: { label: "Nothing new", badge: "" },
  insufficient: { label: "Too little to say", badge: "" },
};

export function Move({ direction }: { direction: Belief["direction"] }) {
  const { label, icon: Icon, badge } = MOVES[direction];
  return (
    <span class={`badge ${badge}`}>
      <Icon size={15} /> {label}
    </span>
  );
}

export function Finding({ run }: { run: Schema<"ListedResearch"> }) {
  if (run.status === "pending") return <span class="badge info">Running</span>;
  const { label, badge } = run.finding ? FINDINGS[run.finding] : { label: "Stopped", badge: "bad" };
  return <span class={`badge ${badge}`}>{label}</span>;
}

export const Confidence = ({ of }: { of: number }) => (
  <span class="markets-confidence">
    <i>
      <i style={{ width: percent(of) }} />
    </i>
    {percent(of)}
  </span>
);

export function SourceLink({ source: { title, url } }: { source: Schema<"SourceCard"> }) {
  const name = title || "Untitled";
  if (!url || !/^https?:\/\//i.test(url)) return name;
  return (
    <a href={url} target="_blank" rel="noreferrer">
      {name}
    </a>
  );
}

export const credit = ({ publisher, published_on, dated }: Schema<"SourceCard">) =>
  [publisher, `${dated ? "" : "undated, first seen "}${day(published_on)}`]
    .filter(Boolean)
    .join(", ");

export function Quotes({ of: citations }: { of: Schema<"PublicCitation">[] }) {
  return citations.map(({ id, quote, direction, source }) => (
    <figure key={id} class="markets-quote" data-direction={direction}>
      <blockquote>“{quote}”</blockquote>
      <figcaption class="muted small">
        <SourceLink source={source} /> · {credit(source)}
      </figcaption>
    </figure>
  ));
}

/** Each of the critic's objections, with what it did to the confidence. */
export function Challenges({ of: challenges = [] }: { of?: Schema<"Challenge">[] }) {
  if (!challenges.length) return <p class="muted">The critic had no objection.</p>;
  return (
    <ul class="part-list small">
      {challenges.map((challenge) => (
        <li key={challenge} class="row">
          <div>{challenge.text}</div>
          {challenge.factor < 1 && <span class="badge warn">−{percent(1 - challenge.factor)}</span>}
        </li>
      ))}
    </ul>
  );
}
