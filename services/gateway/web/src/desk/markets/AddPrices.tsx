import { Upload } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, body, type Schema } from "../../api/client";
import { Dialog, FormDialog } from "../../ui/Dialog";
import { day, number } from "../../ui/format";
import { Field } from "../parts/Field";
import { multipart } from "../parts/forms";
import { Figure } from "../parts/Layout";
import { Opens } from "../parts/Opens";
import { DateOrder, Remarks, SheetField } from "../parts/sheets";
import { counted } from "../parts/wording";

export function AddPrices({ subject, onSaved }: { subject?: string; onSaved?: () => void }) {
  const [report, setReport] = useState<Schema<"PriceImport">>();
  async function save(fields: FormData) {
    setReport(await body(api.POST("/v1/prices", { body: multipart(fields) })));
    onSaved?.();
  }
  const form = (close: () => void) => (
    <FormDialog title="Add prices" verb="Add" onSubmit={save} onClose={close}>
      <p class="muted">A date and a price in each row. Exports of Agmarknet work as they come.</p>
      <SheetField />
      <div class="part-fields">
        <Field label="Commodity, if not in the file" name="subject" defaultValue={subject} />
        <Field label="Place, if not in the file" name="place" />
      </div>
      <div class="part-fields">
        <Field label="Price column, if unclear" name="column" />
        <DateOrder />
      </div>
    </FormDialog>
  );
  return (
    <>
      <Opens dialog={form}>
        <Upload size={17} /> Add prices
      </Opens>
      {report && <Report of={report} onClose={() => setReport(undefined)} />}
    </>
  );
}

function Report({ of: report, onClose }: { of: Schema<"PriceImport">; onClose: () => void }) {
  return (
    <Dialog title="Prices added" class="part-wide" onClose={onClose}>
      <div class="stack">
        <p class="part-note good">
          {counted(report.series, "series", "series")} of {report.subjects.join(", ")}, from{" "}
          {day(report.first)} to {day(report.last)}.
        </p>
        <div class="part-figures">
          <Figure label="New prices" value={number(report.added)} />
          <Figure label="Corrected" value={number(report.corrected)} />
          <Figure label="Already known" value={number(report.unchanged)} />
          <Figure
            label="Rejected rows"
            value={number(report.rejected)}
            tone={report.rejected ? "bad" : undefined}
          />
        </div>
        {report.notices?.map((notice) => (
          <p key={notice} class="small">
            {notice}
          </p>
        ))}
        <Remarks title="Rejected rows" of={report.faults} />
      </div>
    </Dialog>
  );
}
