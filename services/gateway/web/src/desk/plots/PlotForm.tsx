import { useState } from "preact/hooks";
import { all, api, body, type Schema } from "../../api/client";
import { FormDialog } from "../../ui/Dialog";
import { Failure } from "../../ui/Loaded";
import { useLoad } from "../../ui/useLoad";
import { Field } from "../parts/Field";
import { numberOf, textOf, useOnce } from "../parts/forms";
import { useVillages, VillageField } from "../parts/villages";

interface Props {
  /** The plot to correct. Without one, a plot is added. */
  plot?: Schema<"PublicPlot">;
  onSaved: (plot: Schema<"PublicPlot">) => void;
  onClose: () => void;
}

const NEW_FARMER = "new";

export function PlotForm({ plot, onSaved, onClose }: Props) {
  const once = useOnce();
  const [village, setVillage] = useState(plot?.village ?? "");
  const [owner, setOwner] = useState(plot ? "" : NEW_FARMER);
  const villages = useVillages().data;
  const village_id = villages?.find(
    ({ name }) => name.toLowerCase() === village.trim().toLowerCase(),
  )?.id;
  const farmers = useLoad(async () => {
    if (!village_id) return [];
    return all((page) => api.GET("/v1/farmers", { params: { query: { ...page, village_id } } }));
  }, [village_id]);
  const season = plot?.seasons.at(-1);

  async function enrol(fields: FormData) {
    const farmer = {
      name: textOf(fields, "farmer") ?? "",
      phone: textOf(fields, "phone"),
      village,
    };
    const { id } = await body(api.POST("/v1/farmers", once(farmer)));
    return id;
  }

  async function save(fields: FormData) {
    const details = {
      name: textOf(fields, "name") ?? "",
      village,
      crop: textOf(fields, "crop") ?? "",
      area_acres: numberOf(fields, "area"),
      sown_on: textOf(fields, "sown"),
      harvest_on: textOf(fields, "harvest"),
      owner_id: owner === NEW_FARMER ? await enrol(fields) : textOf(fields, "owner"),
    };
    const saving = plot
      ? api.PATCH("/v1/plots/{plot_id}", { params: { path: { plot_id: plot.id } }, body: details })
      : api.POST("/v1/plots", once(details));
    onSaved(await body(saving));
  }

  return (
    <FormDialog
      title={plot ? "Edit the plot" : "Add a plot"}
      verb="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <div class="part-fields">
        <Field
          label="Name"
          name="name"
          required
          autofocus
          maxLength={200}
          defaultValue={plot?.name}
        />
        <VillageField
          label="Village"
          required
          known={villages}
          value={village}
          onInput={(event) => setVillage(event.currentTarget.value)}
        />
      </div>
      <div class="part-fields">
        <Field label="Crop" name="crop" required maxLength={200} defaultValue={plot?.crop} />
        <Field
          label="Acres"
          name="area"
          type="number"
          min={0}
          step="any"
          defaultValue={plot?.area_acres ?? undefined}
        />
      </div>
      <div class="part-fields">
        <Field
          label="Sown on"
          name="sown"
          type="date"
          defaultValue={season?.sown_on ?? undefined}
        />
        <Field
          label="Harvest on"
          name="harvest"
          type="date"
          defaultValue={season?.harvest_on ?? undefined}
        />
      </div>
      <label>
        Owner
        <select
          name="owner"
          value={owner}
          onChange={(event) => setOwner(event.currentTarget.value)}
        >
          <option value="">{plot ? `Still ${plot.owner}` : "Me"}</option>
          <option value={NEW_FARMER}>A farmer who is not yet enrolled</option>
          {farmers.data?.map(({ id, name, phone }) => (
            <option key={id} value={id}>
              {name} {phone}
            </option>
          ))}
        </select>
      </label>
      <Failure error={farmers.error} retry={farmers.reload} />
      {owner === NEW_FARMER && (
        <div class="part-fields">
          <Field label="Farmer" name="farmer" required maxLength={200} />
          <Field label="Phone" name="phone" type="tel" maxLength={40} />
        </div>
      )}
    </FormDialog>
  );
}
