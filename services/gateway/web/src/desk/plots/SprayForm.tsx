import { api, type Schema } from "../../api/client";
import { FormDialog } from "../../ui/Dialog";
import { toast } from "../../ui/Toasts";
import { Choice, Field } from "../parts/Field";
import { numberOf, textOf, today, useOnce } from "../parts/forms";
import { reportOutcome } from "./Answers";

type Spray = Schema<"PublicTreatment">;

const RESULTS = { "": "Not known yet", worked: "Worked", partly: "Partly", failed: "Failed" };

const detailsOf = (fields: FormData) => ({
  product: textOf(fields, "product") ?? "",
  target: textOf(fields, "target") ?? "",
  applied_on: textOf(fields, "day") ?? "",
  cost: numberOf(fields, "cost"),
  dose: textOf(fields, "dose") ?? "",
});

const resultOf = (fields: FormData) => ({
  outcome: textOf(fields, "outcome") as NonNullable<Spray["outcome"]> | undefined,
  cause: textOf(fields, "cause"),
});

interface Props {
  onSaved: () => void;
  onClose: () => void;
}

export function LogSpray({
  plotId,
  known,
  onSaved,
  onClose,
}: Props & { plotId: string; known?: Partial<Spray> }) {
  const once = useOnce();
  async function save(fields: FormData) {
    await api.POST(
      "/v1/treatments",
      once({ plot_id: plotId, ...detailsOf(fields), ...resultOf(fields) }),
    );
    toast("The spray is on record.");
    onSaved();
  }
  return (
    <FormDialog title="Log a spray" verb="Save" onSubmit={save} onClose={onClose}>
      <SprayFields spray={known} />
    </FormDialog>
  );
}

export function CorrectSpray({ spray, onSaved, onClose }: Props & { spray: Spray }) {
  async function save(fields: FormData) {
    const details = detailsOf(fields);
    const { outcome, cause = "" } = resultOf(fields);
    const changed = Object.entries(details).some(
      ([name, value]) => value !== undefined && value !== spray[name as keyof Spray],
    );
    if (changed) {
      const params = { path: { treatment_id: spray.id } };
      await api.PATCH("/v1/treatments/{treatment_id}", { params, body: details });
    }
    if (outcome !== (spray.outcome ?? undefined) || cause !== spray.cause_said) {
      await reportOutcome(spray.id, { outcome: outcome ?? "too_early", cause: cause || undefined });
    }
    toast("The record is corrected.");
    onSaved();
  }
  return (
    <FormDialog title="Correct a spray" verb="Save" onSubmit={save} onClose={onClose}>
      <SprayFields spray={spray} />
    </FormDialog>
  );
}

function SprayFields({ spray }: { spray?: Partial<Spray> }) {
  return (
    <>
      <div class="part-fields">
        <Field
          label="Product"
          name="product"
          required
          autofocus
          maxLength={200}
          defaultValue={spray?.product}
        />
        <Field label="Pest" name="target" required maxLength={200} defaultValue={spray?.target} />
      </div>
      <div class="part-fields">
        <Field
          label="Sprayed on"
          name="day"
          type="date"
          required
          defaultValue={spray?.applied_on ?? today()}
        />
        <Field
          label="Cost (₹)"
          name="cost"
          type="number"
          min={0}
          step={0.01}
          required={spray?.cost != null}
          defaultValue={spray?.cost ?? undefined}
        />
        <Field label="Dose" name="dose" maxLength={200} defaultValue={spray?.dose} />
      </div>
      <div class="part-fields">
        <Choice label="Outcome" name="outcome" options={RESULTS} chosen={spray?.outcome} />
        <Field
          label="Cause of a failure"
          name="cause"
          placeholder="Rain, a fake pack…"
          maxLength={500}
          defaultValue={spray?.cause_said}
        />
      </div>
    </>
  );
}
