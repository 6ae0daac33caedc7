import { CalendarDays, ChevronLeft, ChevronRight, Sun, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { day } from "../../ui/format";
import { language, words } from "../../ui/language";
import { daysBefore, monthOf } from "./days";
import "./pick.css";

const t = words({
  today: { en: "Today", hi: "आज", te: "ఈ రోజు" },
  yesterday: { en: "Yesterday", hi: "कल", te: "నిన్న" },
  earlier: { en: "Earlier", hi: "उससे पहले", te: "అంతకు ముందు" },
  before: { en: "Month before", hi: "पिछला महीना", te: "గత నెల" },
  after: { en: "Month after", hi: "अगला महीना", te: "తరువాతి నెల" },
});

interface Props {
  today: string;
  onPick: (day: string) => void;
}

const spell = (iso: string, parts: Intl.DateTimeFormatOptions) =>
  new Date(iso).toLocaleDateString(`${language.value}-IN`, { ...parts, timeZone: "UTC" });

export function PickDay({ today, onPick }: Props) {
  const near = [
    { name: t("yesterday"), Icon: Undo2, iso: daysBefore(today, 1) },
    { name: t("today"), Icon: Sun, iso: today },
  ];
  return (
    <>
      <div class="phone-tiles">
        {near.map(({ name, Icon, iso }) => (
          <button key={iso} type="button" class="phone-tile pick-near" onClick={() => onPick(iso)}>
            <Icon size={36} /> {name}
            <small>{spell(iso, { weekday: "short", day: "numeric", month: "short" })}</small>
          </button>
        ))}
      </div>
      <section class="pick-shelf">
        <h2>
          <CalendarDays size={20} /> {t("earlier")}
        </h2>
        <Calendar today={today} onPick={onPick} />
      </section>
    </>
  );
}

function Calendar({ today, onPick }: Props) {
  const [back, setBack] = useState(0);
  const days = monthOf(today, back);
  const first = days[0] ?? today;
  const weekday = new Date(first).getUTCDay();
  const week = Array.from({ length: 7 }, (_, index) => daysBefore(first, weekday - index));
  return (
    <>
      <div class="pick-month">
        <button type="button" aria-label={t("before")} onClick={() => setBack(back + 1)}>
          <ChevronLeft size={26} />
        </button>
        <strong aria-live="polite">{spell(first, { month: "long", year: "numeric" })}</strong>
        <button
          type="button"
          aria-label={t("after")}
          disabled={!back}
          onClick={() => setBack(back - 1)}
        >
          <ChevronRight size={26} />
        </button>
      </div>
      <div class="pick-calendar">
        {week.map((iso) => (
          <small key={`name ${iso}`} aria-hidden="true">
            {spell(iso, { weekday: "short" })}
          </small>
        ))}
        {days.map((iso) => (
          <button
            key={iso}
            type="button"
            style={{ gridColumn: String(new Date(iso).getUTCDay() + 1) }}
            aria-label={day(iso)}
            aria-current={iso === today && "date"}
            onClick={() => onPick(iso)}
          >
            <time dateTime={iso}>{Number(iso.slice(8))}</time>
          </button>
        ))}
      </div>
    </>
  );
}
