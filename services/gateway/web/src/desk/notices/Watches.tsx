import { Plus } from "lucide-preact";
import { all, api, type Schema } from "../../api/client";
import { FormDialog } from "../../ui/Dialog";
import { number, sentenceCase } from "../../ui/format";
import { Failure, Loaded } from "../../ui/Loaded";
import { toast } from "../../ui/Toasts";
import { useAction } from "../../ui/useAction";
import { useLoad } from "../../ui/useLoad";
import { Choice, Field } from "../parts/Field";
import { numberOf, textOf } from "../parts/forms";
import { Few, Section } from "../parts/Layout";
import { Opens, Removal } from "../parts/Opens";

type Watch = Schema<"PublicWatch">;

const STATUSES: Record<Watch["status"], [string, string]> = {
  waiting: ["Waiting", ""],
  within: ["Within the limit", "good"],
  passed: ["Over the limit", "bad"],
  provisional: ["Provisional", "warn"],
  confirmed: ["Confirmed", "bad"],
  withdrawn: ["Withdrawn", "good"],
  unseen: ["Not seen", "warn"],
  no_baseline: ["No baseline", "warn"],
};

const CHANGES = {
  "vegetation decrease": "Loss of vegetation",
  "forest decrease": "Loss of forest",
  "water increase": "Flooding",
  "water decrease": "Loss of water",
  "burn decrease": "Fire",
  "built_up increase": "New building",
};

export function Watches({ onChecked }: { onChecked: () => void }) {
  const watches = useLoad(() => all((query) => api.GET("/v1/watches", { params: { query } })));
  function changed() {
    watches.reload();
    onChecked();
  }
  const add = (
    <Opens
      class="quiet"
      label="Add a watch"
      dialog={(close) => <WatchForm onSaved={changed} onClose={close} />}
    >
      <Plus size={16} /> Add
    </Opens>
  );
  return (
    <Section title="Watches" aside={add}>
      <Loaded of={watches}>
        {(found) =>
          found.length ? (
            <Few of={found} count={5}>
              {(some) => (
                <ul class="part-list">
                  {some.map((watch) => (
                    <Line key={watch.id} watch={watch} onChanged={changed} />
                  ))}
                </ul>
              )}
            </Few>
          ) : (
            <p class="muted">None. A watch looks at each new scene of a region.</p>
          )
        }
      </Loaded>
    </Section>
  );
}

function Line({ watch, onChanged }: { watch: Watch; onChanged: () => void }) {
  const params = { path: { watch_id: watch.id } };
  const check = useAction(async () => {
    await api.POST("/v1/watches/{watch_id}/check", { params });
    toast("The watch is up to date.");
    onChanged();
  });
  const [status, tone] = STATUSES[watch.status];
  return (
    <li>
      <strong>{sentenceCase(watch.name)}</strong>
      <p class="muted small">
        Limit {number(watch.limit_ha)} ha. {watch.text}
      </p>
      <div class="row spread small">
        <span class={`badge ${tone}`}>{status}</span>
        <div>
          <button type="button" class="quiet" aria-busy={check.busy} onClick={() => check.run()}>
            Check now
          </button>
          <Removal
            verb="Stop"
            what={`watching for ${watch.name}`}
            warning="Its notices and evidence stay."
            act={() => api.DELETE("/v1/watches/{watch_id}", { params }).then(onChanged)}
          />
        </div>
      </div>
      <Failure error={check.error} />
    </li>
  );
}

function WatchForm({ onSaved, onClose }: { onSaved: () => void; onClose: () => void }) {
  const regions = useLoad(() => all((query) => api.GET("/v1/regions", { params: { query } })));
  async function save(fields: FormData) {
    const region_id = textOf(fields, "region");
    if (!region_id) throw new Error("There is no region to watch. Draw one on the map first.");
    const [target, direction] = String(fields.get("change")).split(" ") as [
      string,
      Watch["direction"],
    ];
    await api.POST("/v1/watches", {
      body: { region_id, target, direction, limit_ha: numberOf(fields, "limit") },
    });
    onSaved();
  }
  return (
    <FormDialog title="Add a watch" verb="Watch" onSubmit={save} onClose={onClose}>
      <Choice
        label="Region"
        name="region"
        options={Object.fromEntries(regions.data?.map(({ id, name }) => [id, name]) ?? [])}
      />
      <Failure error={regions.error} retry={regions.reload} />
      <div class="part-fields">
        <Choice label="For" name="change" options={CHANGES} />
        <Field label="Of more than (ha)" name="limit" type="number" min={0} step="any" />
      </div>
    </FormDialog>
  );
}
