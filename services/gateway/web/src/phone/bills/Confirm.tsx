import { CalendarDays, Check, Plus, Trash2, TriangleAlert } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { day, rupees } from "../../ui/format";
import { Failure } from "../../ui/Loaded";
import { useAction } from "../../ui/useAction";
import { useLoad } from "../../ui/useLoad";
import { type Plot, readOverview } from "../data";
import { todayIn } from "../pick/days";
import { Speak } from "../voice/Speak";
import { Ask, type Question } from "./Ask";
import { blankEntry, type Draft, type Entry, entriesOf, readBack, save } from "./entries";
import { Line } from "./Line";
import { Field, Heading, Picture } from "./parts";
import type { Photo } from "./photos";
import { t } from "./words";

export interface Ends {
  onSaved: (sent: boolean) => void;
  onDiscard: () => void;
}

interface Props extends Ends {
  plot: Plot;
  photo?: Photo;
  draft?: Draft;
}

export function Confirm({ plot, photo, draft, onSaved, onDiscard }: Props) {
  const zone = useLoad(() => readOverview(plot.id), [plot.id]).data?.value.time_zone;
  const [entries, setEntries] = useState(() => entriesOf(draft));
  const untouched = useRef(entries).current === entries;
  const [chosenDay, setChosenDay] = useState<string>();
  const [question, setQuestion] = useState<Question>();
  const [zoomed, setZoomed] = useState(false);
  const allSent = useRef(true);

  const boughtOn =
    chosenDay ?? draft?.bought_on ?? todayIn(zone, new Date(photo?.takenAt ?? Date.now()));
  const dayIsDoubted =
    !!draft && chosenDay === undefined && (!draft.bought_on || draft.date_is_doubtful);
  const wanted = entries.filter((entry) => entry.wanted);
  const sum = (some: Entry[]) => some.reduce((total, { price }) => total + (price ?? 0), 0);
  const printed = draft?.adds_up === false && draft.total;
  const change = (id: number, changes: Partial<Entry>) =>
    setEntries((all) => all.map((entry) => (entry.id === id ? { ...entry, ...changes } : entry)));

  // Each line is marked as it goes, so that a refusal halfway repeats none.
  const confirm = useAction(async () => {
    const shared = { plot_id: plot.id, bought_on: boughtOn, photo: draft?.photo };
    const results = [];
    for (const entry of wanted) {
      results.push(await save(entry, entries, shared));
      allSent.current &&= !results.includes("queued");
      change(entry.id, { wanted: false, already_saved: true });
    }
    if (!results.includes("repeat")) onSaved(allSent.current);
  });

  return (
    <>
      <div class="bill-top">
        <Heading>{t(draft?.lines.length ? "right" : "byHand")}</Heading>
        {photo && (
          <button type="button" onClick={() => setZoomed(true)}>
            <Picture photo={photo} class="bill-thumb" />
          </button>
        )}
      </div>
      {wanted.some(({ product }) => product) && (
        <Speak text={readBack(wanted, boughtOn)} auto={untouched} />
      )}
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          confirm.run();
        }}
      >
        {entries.map((entry) => (
          <Line
            key={entry.id}
            plot={plot}
            entry={entry}
            onChange={(changes) => change(entry.id, changes)}
            onAsk={setQuestion}
          />
        ))}
        <button type="button" onClick={() => setEntries([...entries, blankEntry(entries.length)])}>
          <Plus size={24} /> {t("add")}
        </button>
        <div class="card stack">
          <Field label={t("date")} doubted={dayIsDoubted}>
            <button
              type="button"
              aria-label={`${t("date")} ${day(boughtOn)}`}
              onClick={() => setQuestion({ today: todayIn(zone), onDay: setChosenDay })}
            >
              <CalendarDays size={24} /> {day(boughtOn)}
            </button>
          </Field>
          <p class="bill-total">
            {t("total")} <strong>{rupees(sum(wanted))}</strong>
          </p>
          {printed && Math.abs(printed - sum(entries)) > 1 && (
            <p class="bill-doubt">
              <TriangleAlert size={18} /> {t("differs", { total: rupees(printed) })}
            </p>
          )}
        </div>
        <Failure error={confirm.error} />
        <button
          type="submit"
          class="phone-big primary"
          disabled={!wanted.length}
          aria-busy={confirm.busy}
        >
          <Check size={30} /> {t("save")}
        </button>
        <button type="button" onClick={onDiscard}>
          <Trash2 size={22} /> {t("discard")}
        </button>
      </form>
      {question && <Ask plot={plot} question={question} onClose={() => setQuestion(undefined)} />}
      {zoomed && photo && (
        <Dialog title={t("photo")} class="bill-zoom" onClose={() => setZoomed(false)}>
          <Picture photo={photo} />
        </Dialog>
      )}
    </>
  );
}
