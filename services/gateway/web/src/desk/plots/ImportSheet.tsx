import { useState } from "preact/hooks";
import { api, body, type Schema } from "../../api/client";
import { Dialog } from "../../ui/Dialog";
import { number } from "../../ui/format";
import { Failure } from "../../ui/Loaded";
import { useAction } from "../../ui/useAction";
import { multipart } from "../parts/forms";
import { Figure } from "../parts/Layout";
import { DateOrder, Remarks, SheetField } from "../parts/sheets";
import { useVillages, VillageField } from "../parts/villages";
import { counted } from "../parts/wording";

const COUNTS = [
  ["villages_added", "New villages"],
  ["farmers_added", "New farmers"],
  ["farmers_completed", "Farmers filled in"],
  ["plots_added", "New plots"],
  ["plots_completed", "Plots filled in"],
  ["treatments_added", "New sprays"],
  ["treatments_completed", "Sprays filled in"],
  ["unchanged", "Already known"],
  ["rejected", "Rejected"],
] as const;

const NAMES = [
  ["new_villages", "New villages"],
  ["unknown_products", "Unknown products, kept as written"],
  ["unknown_pests", "Unknown pests, kept as written"],
  ["ignored_columns", "Columns not read"],
  ["ignored_sheets", "Sheets not read"],
] as const;

/** A file is tried first, so that its report can be read before anything is saved. */
export function ImportSheet({ onSaved, onClose }: { onSaved: () => void; onClose: () => void }) {
  const villages = useVillages().data;
  const [report, setReport] = useState<Schema<"Import">>();
  const send = useAction(async (fields: FormData) => {
    const sheet = multipart(fields, { dry_run: String(!report) });
    const answer = await body(api.POST("/v1/imports", { body: sheet }));
    setReport(answer);
    if (answer.id) onSaved();
  });

  return (
    <Dialog title="Import a sheet" class="part-wide" onClose={onClose}>
      <form
        class="stack"
        onChange={() => setReport(undefined)}
        onSubmit={(event) => {
          event.preventDefault();
          if (report?.id) onClose();
          else send.run(new FormData(event.currentTarget));
        }}
      >
        <p class="muted">
          A spray diary needs a date and a product in each row, and a list of farmers a name and a
          village. Importing a file again adds nothing twice.
        </p>
        <fieldset class="stack plots-sheet" disabled={send.busy}>
          <SheetField />
          <div class="part-fields">
            <VillageField label="Village, for rows without one" known={villages} />
            <DateOrder />
          </div>
        </fieldset>
        <div class="stack" aria-live="polite">
          {report && <Report of={report} />}
        </div>
        <Failure error={send.error} />
        <div class="row end">
          <button type="submit" class="primary" aria-busy={send.busy}>
            {report ? (report.id ? "Done" : "Import") : "Check the file"}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

function Report({ of: report }: { of: Schema<"Import"> }) {
  const { rows = 0, rejected = 0 } = report;
  const good = `${number(rows - rejected)} of ${counted(rows, "row")}`;
  return (
    <>
      <p class={`part-note ${report.id ? "good" : "info"}`}>
        {report.id ? `Imported ${good}.` : `${good} can be imported. Nothing is saved yet.`}
      </p>
      <div class="part-figures">
        {COUNTS.filter(([key]) => report[key]).map(([key, label]) => (
          <Figure
            key={key}
            label={label}
            value={number(report[key] ?? 0)}
            tone={key === "rejected" ? "bad" : undefined}
          />
        ))}
      </div>
      {NAMES.filter(([key]) => report[key]?.length).map(([key, label]) => (
        <p key={key} class="small">
          <strong>{label}:</strong> {report[key]?.join(", ")}
        </p>
      ))}
      <Remarks title="Rejected rows" of={report.faults} />
      <Remarks title="Worth a look" of={report.notices} />
    </>
  );
}
