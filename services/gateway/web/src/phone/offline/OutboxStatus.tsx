import { signal } from "@preact/signals";
import { CloudOff, CloudUpload, RotateCw, Trash2, TriangleAlert } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { day } from "../../ui/format";
import { words } from "../../ui/language";
import { online } from "./online";
import { queued, sync } from "./outbox";
import { discard, type Queued, reopen } from "./queue";
import "./offline.css";

const t = words({
  offline: { en: "No network", hi: "नेटवर्क नहीं है", te: "నెట్‌వర్క్ లేదు" },
  waiting: { en: "{n} to send", hi: "{n} भेजना बाकी", te: "{n} పంపాలి" },
  refused: { en: "{n} not accepted", hi: "{n} दर्ज नहीं हुआ", te: "{n} నమోదు కాలేదు" },
  title: { en: "Kept on this phone", hi: "इस फ़ोन में रखा है", te: "ఈ ఫోన్‌లో ఉన్నవి" },
  waits: {
    en: "It will be sent by itself.",
    hi: "यह अपने आप चला जाएगा।",
    te: "ఇది దానంతట అదే వెళ్తుంది.",
  },
  gone: {
    en: "What it is about has been removed.",
    hi: "यह जिसके बारे में है, वह हटाया जा चुका है।",
    te: "ఇది దేని గురించో, అది తీసివేయబడింది.",
  },
  changed: {
    en: "The record has changed meanwhile.",
    hi: "इस बीच रिकॉर्ड बदल गया है।",
    te: "ఈలోగా రికార్డు మారింది.",
  },
  invalid: {
    en: "It was not accepted. Show this to your officer.",
    hi: "यह दर्ज नहीं हुआ। अपने अधिकारी को दिखाएँ।",
    te: "ఇది నమోదు కాలేదు. మీ అధికారికి చూపించండి.",
  },
  again: { en: "Send again", hi: "फिर भेजें", te: "మళ్ళీ పంపు" },
  discard: { en: "Discard", hi: "हटाएँ", te: "తీసివేయి" },
  sure: { en: "Yes, discard", hi: "हाँ, हटाएँ", te: "అవును, తీసివేయి" },
});

const isListOpen = signal(false);
const openList = () => (isListOpen.value = true);
const closeList = () => (isListOpen.value = false);

/** A strip that shows only while there is no network, or something is unsent. */
export function OutboxStatus() {
  const items = queued.value;
  const refused = items.filter((item) => item.refusal).length;
  const waiting = items.length - refused;
  const noNetwork = !online.value && (
    <span>
      <CloudOff size={20} /> {t("offline")}
    </span>
  );
  return (
    <div class="offline-status" aria-live="polite">
      {items.length ? (
        <button type="button" class={refused ? "bad" : "warn"} onClick={openList}>
          {noNetwork}
          {waiting > 0 && (
            <span>
              <CloudUpload size={20} /> {t("waiting", { n: waiting })}
            </span>
          )}
          {refused > 0 && (
            <span>
              <TriangleAlert size={20} /> {t("refused", { n: refused })}
            </span>
          )}
        </button>
      ) : (
        noNetwork && <p class="warn">{noNetwork}</p>
      )}
    </div>
  );
}

/** It stands outside the screens, as one replaces another whenever its data has loaded. */
export function OutboxList() {
  const items = queued.value;
  useEffect(() => {
    if (!items.length) closeList();
  }, [items.length]);
  if (!isListOpen.value || !items.length) return null;
  return (
    <Dialog title={t("title")} onClose={closeList}>
      <ul class="offline-list">
        {items.map((item) => (
          <Unsent key={item.key} item={item} />
        ))}
      </ul>
    </Dialog>
  );
}

/** The server's own words are in English, and are for the officer. */
const Reason = ({ status, detail }: { status: number; detail: string }) => (
  <div>
    <p>{t(status === 404 ? "gone" : status === 409 ? "changed" : "invalid")}</p>
    <p class="muted small" lang="en">
      {detail}
    </p>
  </div>
);

function Unsent({ item }: { item: Queued }) {
  const [asked, setAsked] = useState(false);
  const Icon = item.refusal ? TriangleAlert : CloudUpload;
  return (
    <li class="card stack">
      <div class="offline-line">
        <span class={`offline-mark ${item.refusal ? "bad" : "warn"}`}>
          <Icon size={24} />
        </span>
        <div>
          <strong>{item.label}</strong>
          <p class="muted small">{day(new Date(item.madeAt).toISOString())}</p>
        </div>
      </div>
      {item.refusal ? <Reason {...item.refusal} /> : <p class="muted">{t("waits")}</p>}
      <div class="offline-choices">
        <button
          type="button"
          class={asked ? "danger" : undefined}
          onClick={() => (asked ? discard(item.key) : setAsked(true))}
        >
          <Trash2 size={20} /> {t(asked ? "sure" : "discard")}
        </button>
        {item.refusal && (
          <button type="button" class="primary" onClick={() => reopen(item.key).then(sync)}>
            <RotateCw size={20} /> {t("again")}
          </button>
        )}
      </div>
    </li>
  );
}
