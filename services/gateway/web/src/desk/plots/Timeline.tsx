import {
  CircleCheck,
  LandPlot,
  type LucideIcon,
  MessageSquare,
  Pencil,
  Plus,
  Receipt,
  ShieldCheck,
  SprayCan,
  StickyNote,
  Undo2,
} from "lucide-preact";
import type { ComponentChildren } from "preact";
import { api, type Schema } from "../../api/client";
import { FormDialog } from "../../ui/Dialog";
import { day } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { Choice } from "../parts/Field";
import { textOf, useOnce } from "../parts/forms";
import { More, Section } from "../parts/Layout";
import { Opens, Removal } from "../parts/Opens";
import { usePages } from "../parts/usePages";
import { DEEDS, OUTCOMES } from "./Answers";
import { VERDICTS } from "./Judgement";
import { type PlotRecord, useFresh } from "./record";

type Entry = Schema<"TimelineEntry">;

const KINDS: Record<Entry["kind"], [LucideIcon, string]> = {
  plot_added: [LandPlot, "Plot added"],
  plot_changed: [Pencil, "Plot edited"],
  treatment_recorded: [SprayCan, "Spray logged"],
  treatment_corrected: [Pencil, "Spray corrected"],
  outcome_reported: [CircleCheck, "Outcome reported"],
  treatment_withdrawn: [Undo2, "Spray withdrawn"],
  noted: [StickyNote, "Note"],
  note_withdrawn: [Undo2, "Note withdrawn"],
  purchase_recorded: [Receipt, "Bought"],
  purchase_withdrawn: [Undo2, "Purchase withdrawn"],
  checked: [ShieldCheck, "Checked"],
  advice_answered: [MessageSquare, "After the advice"],
};

const NOTES = { observation: "An observation of this plot", tip: "A tip for the whole village" };

export function Timeline({ record }: { record: PlotRecord }) {
  const page = (cursor?: string) =>
    api.GET("/v1/plots/{plot_id}/timeline", {
      params: { path: { plot_id: record.id }, query: { order: "newest", limit: 15, cursor } },
    });
  const entries = useFresh(record, usePages(page));
  const addNote = (
    <Opens class="quiet" dialog={(close) => <NoteForm record={record} onClose={close} />}>
      <Plus size={16} /> Add a note
    </Opens>
  );
  return (
    <Section title="Timeline" aside={addNote}>
      <Loaded of={entries}>
        {(found) => (
          <ol class="part-list plots-timeline">
            {found.map((entry) => (
              <Line key={entry.id} entry={entry}>
                {entry.note &&
                  found.find(({ note }) => note?.id === entry.note?.id)?.kind === "noted" && (
                    <WithdrawNote note={entry.note} onDone={record.changed} />
                  )}
              </Line>
            ))}
          </ol>
        )}
      </Loaded>
      <More of={entries} />
    </Section>
  );
}

function Line({ entry, children }: { entry: Entry; children: ComponentChildren }) {
  const { treatment, check, note, purchase, plot, did } = entry;
  const [Icon, title] = KINDS[entry.kind];
  const subject =
    (treatment && `${treatment.product} for ${treatment.target}, ${day(treatment.applied_on)}`) ??
    (check && `${check.product ?? "What suits"} for ${check.target}`) ??
    (plot && `${plot.name}, ${plot.crop}`) ??
    (purchase && `${purchase.product}, ${day(purchase.bought_on)}`) ??
    note?.text;
  const outcome = treatment?.outcome ?? (entry.kind === "outcome_reported" ? "too_early" : null);
  const badge =
    (outcome && OUTCOMES[outcome]) ??
    (check?.verdict && VERDICTS[check.verdict]) ??
    (did && DEEDS[did]);
  return (
    <li class="row">
      <Icon size={30} />
      <div>
        <strong>{title}</strong> {subject}{" "}
        {badge && <span class={`badge ${badge.tone}`}>{badge.label}</span>}
      </div>
      {children}
      <time class="muted small">{day(entry.at)}</time>
    </li>
  );
}

function WithdrawNote({ note, onDone }: { note: Schema<"PlotNote">; onDone: () => void }) {
  const params = { path: { plot_id: note.plot_id, note_id: note.id } };
  const act = () => api.DELETE("/v1/plots/{plot_id}/notes/{note_id}", { params }).then(onDone);
  return (
    <Removal verb="Withdraw" what="this note" warning="No advice will recall it again." act={act} />
  );
}

function NoteForm({ record, onClose }: { record: PlotRecord; onClose: () => void }) {
  const once = useOnce();
  async function save(fields: FormData) {
    const kind = fields.get("kind") as keyof typeof NOTES;
    const { body, params } = once({ kind, text: textOf(fields, "text") ?? "" });
    await api.POST("/v1/plots/{plot_id}/notes", {
      body,
      params: { ...params, path: { plot_id: record.id } },
    });
    record.changed();
  }
  return (
    <FormDialog title="Add a note" verb="Save" onSubmit={save} onClose={onClose}>
      <label>
        Note
        <textarea name="text" rows={3} required autofocus maxLength={2000} />
      </label>
      <Choice label="It is" name="kind" options={NOTES} />
    </FormDialog>
  );
}
