import { Check, Delete } from "lucide-preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { rupees } from "../../ui/format";
import { words } from "../../ui/language";
import "./pick.css";

const t = words({
  erase: { en: "Erase", hi: "मिटाएँ", te: "తుడిచివేయి" },
  done: { en: "Next", hi: "आगे", te: "తరువాత" },
  skip: { en: "Don't know", hi: "पता नहीं", te: "తెలియదు" },
});

const MOST_DIGITS = 7;

/** Whole rupees. `null` is an amount that is not known. */
export function Keypad({ onPick }: { onPick: (amount: number | null) => void }) {
  const [digits, setDigits] = useState("");
  const press = (key: string) =>
    setDigits((typed) => String(Number((typed + key).slice(0, MOST_DIGITS))));
  const erase = () => setDigits((typed) => typed.slice(0, -1));
  useLayoutEffect(() => {
    const onKey = ({ key, target }: KeyboardEvent) => {
      if (target instanceof HTMLInputElement) return;
      if (/^\d$/.test(key)) press(key);
      if (key === "Backspace") erase();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  return (
    <>
      <output class="pick-amount">{digits ? rupees(Number(digits)) : "₹"}</output>
      <div class="phone-tiles three pick-keys">
        {[..."123456789", "00", "0"].map((key) => (
          <button key={key} type="button" onClick={() => press(key)}>
            {key}
          </button>
        ))}
        <button type="button" aria-label={t("erase")} onClick={erase}>
          <Delete size={30} />
        </button>
      </div>
      <div class="phone-tiles">
        <button type="button" class="phone-big" onClick={() => onPick(null)}>
          {t("skip")}
        </button>
        <button
          type="button"
          class="phone-big primary"
          disabled={!digits}
          onClick={() => onPick(Number(digits))}
        >
          <Check size={28} /> {t("done")}
        </button>
      </div>
    </>
  );
}
