import { ArrowRight, Keyboard } from "lucide-preact";
import { words } from "../../ui/language";

const t = words({
  type: { en: "Type its name", hi: "नाम लिखें", te: "పేరు రాయండి" },
  next: { en: "Next", hi: "आगे", te: "తరువాత" },
});

export function NameForm({ label, onPick }: { label: string; onPick: (name: string) => void }) {
  return (
    <form
      class="pick-name"
      onSubmit={(event) => {
        event.preventDefault();
        onPick(String(new FormData(event.currentTarget).get("name")).trim());
      }}
    >
      <input
        name="name"
        aria-label={label}
        required
        maxLength={200}
        pattern=".*[\p{L}\p{N}].*"
        autocomplete="off"
      />
      <button type="submit" class="primary" aria-label={t("next")}>
        <ArrowRight size={26} />
      </button>
    </form>
  );
}

/** For what no tile names. */
export const Typed = ({ onPick }: { onPick: (name: string) => void }) => (
  <details class="phone-fold">
    <summary>
      <Keyboard size={26} /> <span>{t("type")}</span>
    </summary>
    <div>
      <NameForm label={t("type")} onPick={onPick} />
    </div>
  </details>
);
