import { CircleCheck, CircleHelp, OctagonX, TriangleAlert } from "lucide-preact";
import { api, body, type Schema } from "../../api/client";
import { day, rupees } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { useLoad } from "../../ui/useLoad";
import "../parts/parts.css";
import "./plots.css";

type Check = Schema<"PublicJudgement">;

export const VERDICTS = {
  block: { label: "Do not spray", tone: "bad", icon: OctagonX },
  caution: { label: "Think twice", tone: "warn", icon: TriangleAlert },
  unknown: { label: "Not known", tone: "info", icon: CircleHelp },
  allow: { label: "Nothing against it", tone: "good", icon: CircleCheck },
};

export function Judgement({ check }: { check: Check }) {
  const params = { path: { check_id: check.id } };
  const card = useLoad(
    () => body(api.GET("/v1/guard/checks/{check_id}/card", { params })),
    [check.id],
  );
  const verdict = check.verdict && VERDICTS[check.verdict];
  return (
    <div class="stack">
      {verdict && (
        <div class={`part-note plots-verdict ${verdict.tone}`}>
          <verdict.icon size={34} />
          <div>
            <h3>{verdict.label}</h3>
            {check.product} {check.groups.length > 0 && `(${check.groups.join(", ")})`} for{" "}
            {check.target}
          </div>
        </div>
      )}
      {check.reasons.map((reason) => (
        <p key={reason}>{reason.text}</p>
      ))}
      <Loaded of={card}>{(words) => <Advice check={check} card={words} />}</Loaded>
      <p class="muted small">The label on the pack wins over anything here.</p>
    </div>
  );
}

function Advice({ check, card }: { check: Check; card: Schema<"VerdictCard"> }) {
  return (
    <>
      {!check.verdict && !card.alternatives.length && <p>{card.headline.en}</p>}
      {card.saved && <p class="part-note good">Not buying it saves {rupees(card.saved)}.</p>}
      {card.use.en && <p>{card.use.en}</p>}
      {card.alternatives.length > 0 && (
        <div>
          <h3>What suits</h3>
          <ul class="part-list small">
            {card.alternatives.map(({ product, text }) => (
              <li key={product}>{text.en}</li>
            ))}
          </ul>
          <p class="small">{card.about_alternatives.en}</p>
        </div>
      )}
      {check.lore.map((lore) => (
        <p key={lore} class="small">
          “{lore.text}” <span class="muted">Hearsay, noted on {day(lore.noted_on)}.</span>
        </p>
      ))}
      {card.window.en && (
        <p class="small">
          {card.window.en}{" "}
          <a href="https://open-meteo.com/" target="_blank" rel="noreferrer">
            {check.window?.credit}
          </a>
        </p>
      )}
    </>
  );
}
