import { CircleAlert, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Problem, Unreachable } from "../api/client";
import { words } from "./language";
import type { Load } from "./useLoad";

const t = words({
  loading: { en: "Loading", hi: "खुल रहा है", te: "తెరుస్తోంది" },
  again: { en: "Try again", hi: "फिर कोशिश करें", te: "మళ్ళీ ప్రయత్నించండి" },
  unreachable: {
    en: "Fieldnote cannot be reached. Check your connection.",
    hi: "नेटवर्क नहीं मिल रहा है।",
    te: "నెట్‌వర్క్ అందడం లేదు.",
  },
});

export const Spinner = () => <div class="spinner" role="status" aria-label={t("loading")} />;

export function Failure({ error, retry }: { error?: Error; retry?: () => void }) {
  if (!error) return null;
  return (
    <div class="failure" role="alert">
      <CircleAlert size={20} />
      <p>{error instanceof Unreachable ? t("unreachable") : error.message}</p>
      {retry && (
        <button type="button" onClick={retry}>
          {t("again")}
        </button>
      )}
    </div>
  );
}

export function Empty(props: { icon: LucideIcon; title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <props.icon size={32} strokeWidth={1.5} />
      <strong>{props.title}</strong>
      {props.children}
    </div>
  );
}

/** A spinner, then the data or the cause of its absence. */
export function Loaded<T>(props: { of: Load<T>; children: (data: T) => ComponentChildren }) {
  const { data, error, reload } = props.of;
  const isFinal = error instanceof Problem && [404, 422].includes(error.status);
  if (error) return <Failure error={error} retry={isFinal ? undefined : reload} />;
  return data === undefined ? <Spinner /> : props.children(data);
}
