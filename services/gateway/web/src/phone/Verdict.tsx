import { Clock, HardHat, Info, Leaf, PiggyBank, SprayCan } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { api, body, type Schema } from "../api/client";
import { rupees } from "../ui/format";
import { Failure, Spinner } from "../ui/Loaded";
import { words } from "../ui/language";
import { useLoad } from "../ui/useLoad";
import { choosePlot, local } from "./data";
import { farmHref } from "./links";
import { reached } from "./offline/online";
import { type Look, Sign } from "./Sign";
import { Speak } from "./voice/Speak";
import "./verdict.css";

export const verdictWords = words({
  block: { en: "Do not spray", hi: "मत छिड़कें", te: "కొట్టవద్దు" },
  unknown: { en: "Not known. Wait", hi: "पता नहीं। रुकें", te: "తెలియదు. ఆగండి" },
  caution: { en: "Think twice", hi: "सावधान", te: "జాగ్రత్త" },
  allow: { en: "Nothing against it", hi: "कोई रुकावट नहीं", te: "అభ్యంతరం లేదు" },
  advice: { en: "What suits", hi: "क्या ठीक रहेगा", te: "ఏది సరిపోతుంది" },
});

const t = words({
  saved: { en: "Not spent", hi: "पैसे बचे", te: "ఆదా అయింది" },
  instead: { en: "These suit", hi: "ये ठीक रहेंगे", te: "ఇవి సరిపోతాయి" },
  used: { en: "I used this", hi: "मैंने यह डाला", te: "ఇది వాడాను" },
  anAcre: { en: "{cost} an acre", hi: "{cost} प्रति एकड़", te: "ఎకరాకు {cost}" },
});

/** Milliseconds of buzz and pause. Only `allow` is a single tick. */
const BUZZ: Record<Look, number[]> = {
  block: [500, 150, 500, 150, 500],
  unknown: [120, 120, 500],
  caution: [250, 150, 250],
  allow: [60],
  advice: [],
};

type Check = Pick<Schema<"PublicJudgement">, "id" | "plot_id" | "verdict" | "product" | "target">;
type Card = Schema<"VerdictCard">;

/** The sign shows at once, and the words follow. `speaks` reads them out unasked. */
export function Verdict({ check, speaks }: { check: Check; speaks?: boolean }) {
  const look = check.verdict ?? "advice";
  const params = { path: { check_id: check.id } };
  const { data: card, ...load } = useLoad(
    () => reached(body(api.GET("/v1/guard/checks/{check_id}/card", { params }))),
    [check.id],
  );
  useEffect(() => {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ[look]);
  }, [check.id]);

  return (
    <section class="verdict stack" data-verdict={look}>
      <div class={`verdict-banner verdict-${look}`} role="alert">
        <Sign look={look} size={132} />
        <h2>{verdictWords(look)}</h2>
        <p>{card && [card.product, card.pest].map(local).filter(Boolean).join(" · ")}</p>
      </div>
      <Failure error={load.error} retry={load.reload} />
      {card ? <Details check={check} card={card} speaks={speaks} /> : !load.error && <Spinner />}
    </section>
  );
}

function Details({ check, card, speaks }: { check: Check; card: Card; speaks?: boolean }) {
  const [reasons, use, remarks] = [card.reasons, card.use, card.about_alternatives].map(local);
  const choices = card.alternatives.map((choice) => local(choice.label)).join(", ");
  const spoken = [local(card.headline), reasons, use, choices && `${t("instead")}: ${choices}.`];
  return (
    <>
      <Speak text={spoken.filter(Boolean).join(" ")} auto={speaks} />
      {card.saved && (
        <p class="verdict-saved good">
          <PiggyBank size={32} /> {t("saved")} <strong>{rupees(card.saved)}</strong>
        </p>
      )}
      <p class="card">{reasons || local(card.headline)}</p>
      {use && (
        <p class="verdict-note">
          <HardHat size={24} /> {use}
        </p>
      )}
      {use && check.product && <Used check={check} product={check.product} />}
      {choices && <h3>{t("instead")}</h3>}
      {card.alternatives.map((choice) => (
        <Alternative key={choice.product} check={check} choice={choice} />
      ))}
      {remarks && (
        <p class="verdict-note">
          <Info size={24} /> {remarks}
        </p>
      )}
      {local(card.window) && (
        <p class="verdict-note">
          <Clock size={24} /> {local(card.window)}
        </p>
      )}
    </>
  );
}

function Alternative({ check, choice }: { check: Check; choice: Schema<"CardAlternative"> }) {
  const Icon = choice.is_spray ? SprayCan : Leaf;
  const cost = choice.cost ? `≈ ${rupees(choice.cost)}` : "";
  return (
    <details class="phone-fold" name="alternative">
      <summary>
        <span class="phone-mark good">
          <Icon size={24} />
        </span>
        <span>
          <strong>{local(choice.label)}</strong>
          <small>{cost && choice.cost_is_per_acre ? t("anAcre", { cost }) : cost}</small>
        </span>
      </summary>
      <div class="stack">
        <p>{local(choice.text)}</p>
        <Speak text={local(choice.text)} />
        <Used check={check} product={choice.product} />
      </div>
    </details>
  );
}

const Used = ({ check, product }: { check: Check; product: string }) => (
  <a
    class={`button phone-big ${product === check.product && check.verdict !== "allow" ? "" : "primary"}`}
    href={farmHref("log", check.target, product)}
    onClick={() => choosePlot(check.plot_id)}
  >
    <SprayCan size={26} /> {t("used")}
  </a>
);
