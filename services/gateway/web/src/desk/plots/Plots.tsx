import { signal } from "@preact/signals";
import { Download, LandPlot, Plus, SearchX, Upload } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../../api/client";
import { Empty, Loaded } from "../../ui/Loaded";
import { go, route } from "../../ui/route";
import { Page } from "../Page";
import { More } from "../parts/Layout";
import { Opens } from "../parts/Opens";
import { usePages } from "../parts/usePages";
import { VillageFilter, villageId } from "../parts/villages";
import { ImportSheet } from "./ImportSheet";
import { PlotForm } from "./PlotForm";
import { PlotPage } from "./PlotPage";
import { PlotTable } from "./PlotTable";

const PAUSE_MS = 200;

/** Kept here, so that coming back from a plot shows the same list. */
const typed = signal("");

export default function Plots() {
  const id = route.value[1];
  return id ? <PlotPage key={id} id={id} /> : <Register />;
}

function Register() {
  const search = useSettled(typed.value.trim());
  const [imports, setImports] = useState(0);
  const query = { search, village_id: villageId.value, order: "newest", limit: 50 } as const;
  const plots = usePages(
    (cursor) => api.GET("/v1/plots", { params: { query: { ...query, cursor } } }),
    [query, imports],
  );
  const diary = `/v1/diary.xlsx${villageId.value ? `?village_id=${villageId.value}` : ""}`;

  const actions = (
    <>
      <a class="button" href={diary} download>
        <Download size={17} /> Export the diary
      </a>
      <Opens
        dialog={(close) => <ImportSheet onSaved={() => setImports(imports + 1)} onClose={close} />}
      >
        <Upload size={17} /> Import a sheet
      </Opens>
      <Opens
        class="primary"
        dialog={(close) => <PlotForm onSaved={({ id }) => go("plots", id)} onClose={close} />}
      >
        <Plus size={17} /> Add a plot
      </Opens>
    </>
  );
  const none =
    search || villageId.value ? (
      <Empty icon={SearchX} title="No plot matches">
        Try fewer words, or another village.
      </Empty>
    ) : (
      <Empty icon={LandPlot} title="No plots yet">
        Add one, or import a sheet of farmers or a spray diary.
      </Empty>
    );

  return (
    <Page
      title="Plots"
      about="What was sprayed where, whether it worked, and what it cost."
      actions={actions}
    >
      <search class="row">
        <input
          type="search"
          class="plots-search"
          aria-label="Search plots"
          placeholder="Search by plot, farmer, phone, village or crop"
          maxLength={200}
          value={typed.value}
          onInput={(event) => (typed.value = event.currentTarget.value)}
        />
        <VillageFilter key={imports} />
      </search>
      <div class="card stack">
        <Loaded of={plots}>{(found) => (found.length ? <PlotTable plots={found} /> : none)}</Loaded>
        <More of={plots} />
      </div>
    </Page>
  );
}

/** A value, once it has stopped changing. */
function useSettled(value: string): string {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
