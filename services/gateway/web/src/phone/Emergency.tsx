import { signal } from "@preact/signals";
import { Cross, Eye, GlassWater, HeartHandshake, Phone, SprayCan } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { api, body, type Schema, Unreachable } from "../api/client";
import { Failure, Spinner } from "../ui/Loaded";
import { language, words } from "../ui/language";
import { Languages } from "./Languages";
import { farmHref } from "./links";
import { online } from "./offline/online";
import { Screen } from "./Screen";
import { Speak } from "./voice/Speak";
import "./emergency.css";

const t = words({
  title: { en: "Emergency", hi: "आपातकाल", te: "అత్యవసరం" },
  call: { en: "Call {number}", hi: "{number} पर फ़ोन करें", te: "ఫోన్ చేయండి: {number}" },
  exposure: { en: "Ill from spray", hi: "दवा चढ़ गई", te: "మందు ఎక్కింది" },
  eyes: { en: "In the eye", hi: "आँख में गई", te: "కంట్లో పడింది" },
  swallowed: { en: "Swallowed", hi: "पी ली", te: "తాగారు" },
  self_harm: { en: "Losing hope", hi: "मन टूट रहा है", te: "బతకాలని లేదు" },
  emergency: { en: "Ambulance", hi: "एम्बुलेंस", te: "అంబులెన్స్" },
  poison: { en: "Poison helpline", hi: "ज़हर हेल्पलाइन", te: "విష సహాయ కేంద్రం" },
  crisis: { en: "Someone to talk to", hi: "किसी से बात करें", te: "ఎవరితోనైనా మాట్లాడండి" },
});

const KINDS = { exposure: SprayCan, eyes: Eye, swallowed: GlassWater, self_harm: HeartHandshake };
type Kind = keyof typeof KINDS;

/** For a phone that has never had the server's numbers. Every mobile network routes it. */
const LAST_RESORT = "112";

/** It is nobody's secret, so it outlasts a sign-out. `null`: it could not be had. */
const firstAid = signal<Schema<"FirstAid"> | null | undefined>(stored());

function stored() {
  try {
    return JSON.parse(localStorage.getItem("first-aid") ?? "");
  } catch {
    return undefined;
  }
}

async function refresh(): Promise<void> {
  try {
    firstAid.value = await body(api.GET("/emergency.json"));
    localStorage.setItem("first-aid", JSON.stringify(firstAid.peek()));
  } catch {
    firstAid.value ??= null;
  }
}

const ambulance = () => firstAid.value?.numbers.emergency ?? LAST_RESORT;
const tel = (number: string) => `tel:${number.replace(/[^\d+]/g, "")}`;

export function EmergencyBar() {
  useEffect(() => void refresh(), [online.value]);
  return (
    <nav class="emergency-bar" aria-label={t("title")}>
      <a class="button" href={farmHref("emergency")}>
        <Cross size={22} fill="currentColor" /> {t("title")}
      </a>
      <a class="button" href={tel(ambulance())} aria-label={t("call", { number: ambulance() })}>
        <Phone size={22} fill="currentColor" /> {ambulance()}
      </a>
    </nav>
  );
}

export function Emergency({ kind }: { kind?: string }) {
  const isKind = kind !== undefined && Object.hasOwn(KINDS, kind);
  return isKind ? <Steps kind={kind as Kind} /> : <Kinds />;
}

function Kinds() {
  const numbers = firstAid.value?.numbers;
  return (
    <Screen title={t("title")}>
      <Call to="emergency" number={ambulance()} urgent />
      <div class="phone-tiles emergency-kinds">
        {(Object.entries(KINDS) as [Kind, typeof Eye][]).map(([kind, Icon]) => (
          <a key={kind} class="button phone-tile" href={farmHref("emergency", kind)}>
            <Icon size={40} /> {t(kind)}
          </a>
        ))}
      </div>
      {numbers && <Call to="poison" number={numbers.poison} />}
      {numbers && <Call to="crisis" number={numbers.crisis} />}
      <Languages />
    </Screen>
  );
}

function Steps({ kind }: { kind: Kind }) {
  const aid = firstAid.value;
  const sentences = aid?.steps[kind]?.[language.value] ?? [];
  const [first, ...steps] = sentences;
  const isCrisis = aid && kind === "self_harm";
  return (
    <Screen title={t(kind)} back={["emergency"]}>
      {isCrisis ? (
        <Call to="crisis" number={aid.numbers.crisis} urgent />
      ) : (
        <Call to="emergency" number={ambulance()} urgent />
      )}
      {aid === undefined && <Spinner />}
      {aid === null && <Failure error={new Unreachable()} retry={refresh} />}
      {aid && (
        <>
          <p class="emergency-first">{first}</p>
          <Speak text={sentences.join(" ")} />
          <ol class="emergency-steps">
            {steps.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
          {!isCrisis && <Call to="poison" number={aid.numbers.poison} />}
        </>
      )}
    </Screen>
  );
}

const Call = (props: { to: keyof Schema<"Helplines">; number: string; urgent?: boolean }) => (
  <a class={`button emergency-call ${props.urgent ? "danger" : ""}`} href={tel(props.number)}>
    <Phone size={props.urgent ? 40 : 28} fill="currentColor" />
    <span>
      {t(props.to)} <strong>{props.number}</strong>
    </span>
  </a>
);
