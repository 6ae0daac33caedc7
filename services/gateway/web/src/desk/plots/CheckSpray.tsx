import { useState } from "preact/hooks";
import { api, body, type Schema } from "../../api/client";
import { Dialog } from "../../ui/Dialog";
import { Failure } from "../../ui/Loaded";
import { useAction } from "../../ui/useAction";
import { Field } from "../parts/Field";
import { numberOf, textOf } from "../parts/forms";
import { Judgement } from "./Judgement";
import type { PlotRecord } from "./record";

type Check = Schema<"PublicJudgement">;

export function CheckSpray({ record, onClose }: { record: PlotRecord; onClose: () => void }) {
  const [check, setCheck] = useState<Check>();
  const ask = useAction(async (fields: FormData) => {
    setCheck(undefined);
    const product = textOf(fields, "product");
    const pest = { plot_id: record.id, target: textOf(fields, "target") ?? "" };
    const judging = product
      ? api.POST("/v1/guard/checks", {
          body: { ...pest, product, price: numberOf(fields, "price") },
        })
      : api.POST("/v1/guard/advice", { body: pest });
    setCheck(await body(judging));
    record.changed();
  });
  return (
    <Dialog title="Check a spray" class="part-wide" onClose={onClose}>
      <form
        class="stack"
        // A verdict must never stand beside the name of another product.
        onInput={() => setCheck(undefined)}
        onSubmit={(event) => {
          event.preventDefault();
          ask.run(new FormData(event.currentTarget));
        }}
      >
        <div class="part-fields">
          <Field
            label="Pest"
            name="target"
            required
            autofocus
            maxLength={200}
            readOnly={ask.busy}
          />
          <Field label="Product" name="product" maxLength={200} readOnly={ask.busy} />
          <Field label="Price (₹)" name="price" type="number" min={0} step={0.01} />
        </div>
        <div class="row spread">
          <p class="muted small">Leave out the product to ask what would suit.</p>
          <button type="submit" class="primary" aria-busy={ask.busy}>
            Check
          </button>
        </div>
        <Failure error={ask.error} />
        <div aria-live="polite">{check && <Judgement check={check} />}</div>
      </form>
    </Dialog>
  );
}
