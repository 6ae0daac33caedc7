import { api } from "../../api/client";
import { FormDialog } from "../../ui/Dialog";
import { Field } from "../parts/Field";
import { textOf } from "../parts/forms";

interface Props {
  plotId: string;
  onSaved: () => void;
  onClose: () => void;
}

export function SeasonForm({ plotId, onSaved, onClose }: Props) {
  async function save(fields: FormData) {
    await api.POST("/v1/plots/{plot_id}/seasons", {
      params: { path: { plot_id: plotId } },
      body: {
        crop: textOf(fields, "crop") ?? "",
        sown_on: textOf(fields, "sown"),
        harvest_on: textOf(fields, "harvest"),
      },
    });
    onSaved();
  }
  return (
    <FormDialog title="Start a season" verb="Save" onSubmit={save} onClose={onClose}>
      <Field label="Crop" name="crop" required autofocus maxLength={200} />
      <div class="part-fields">
        <Field label="Sown on" name="sown" type="date" />
        <Field label="Harvest on" name="harvest" type="date" />
      </div>
    </FormDialog>
  );
}
