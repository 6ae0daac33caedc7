import { MessageSquare, Pencil, ShieldCheck, Smartphone, SprayCan, Sprout } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, body, Problem, type Schema } from "../../api/client";
import { day, number, sentenceCase } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { go, href } from "../../ui/route";
import { useLoad } from "../../ui/useLoad";
import { Page } from "../Page";
import { Subpage } from "../parts/Layout";
import { Opens, Removal } from "../parts/Opens";
import { InviteButton } from "../people/Invite";
import { CheckSpray } from "./CheckSpray";
import { Ledger } from "./Ledger";
import { Outline } from "./Outline";
import { PlotForm } from "./PlotForm";
import { Purchases } from "./Purchases";
import { type PlotRecord, useRecord } from "./record";
import { SeasonForm } from "./SeasonForm";
import { LogSpray } from "./SprayForm";
import { Sprays } from "./Sprays";
import { Timeline } from "./Timeline";

export function PlotPage({ id }: { id: string }) {
  const [writes, setWrites] = useState(0);
  const record = { id, writes, changed: () => setWrites((count) => count + 1) };
  const plot = useRecord(record, (plot_id) =>
    body(api.GET("/v1/plots/{plot_id}", { params: { path: { plot_id } } })),
  );
  return (
    <Subpage of="plots">
      <Loaded of={plot}>{(found) => <Sheet plot={found} record={record} />}</Loaded>
    </Subpage>
  );
}

/** Null if the owner is no enrolled farmer, such as an officer with a trial plot. */
const findFarmer = (farmer_id: string) =>
  body(api.GET("/v1/farmers/{farmer_id}", { params: { path: { farmer_id } } })).catch((error) => {
    if (error instanceof Problem && error.status === 404) return null;
    throw error;
  });

function Sheet({ plot, record }: { plot: Schema<"PublicPlot">; record: PlotRecord }) {
  const farmer = useLoad(() => findFarmer(plot.owner_id), [plot.owner_id]).data;
  const params = { path: { plot_id: plot.id } };
  const remove = () => api.DELETE("/v1/plots/{plot_id}", { params }).then(() => go("plots"));
  const { sown_on, harvest_on } = plot.seasons.at(-1) ?? {};
  const facts = [
    plot.owner,
    plot.village,
    sentenceCase(plot.crop),
    plot.area_acres && `${number(plot.area_acres)} acres`,
    sown_on && `sown ${day(sown_on)}`,
    harvest_on && `harvest ${day(harvest_on)}`,
  ];
  const about = (
    <>
      {facts.filter(Boolean).join(" · ")}
      {farmer?.phone && (
        <>
          {" "}
          · <a href={`tel:${farmer.phone}`}>{farmer.phone}</a>
        </>
      )}
    </>
  );
  const actions = (
    <>
      <Opens
        dialog={(close) => <LogSpray plotId={plot.id} onSaved={record.changed} onClose={close} />}
      >
        <SprayCan size={17} /> Log a spray
      </Opens>
      <Opens class="primary" dialog={(close) => <CheckSpray record={record} onClose={close} />}>
        <ShieldCheck size={17} /> Check a spray
      </Opens>
    </>
  );
  return (
    <Page title={plot.name} about={about} actions={actions}>
      <div class="row">
        <a class="button" href={href("ask", "new", "plot", plot.id)}>
          <MessageSquare size={17} /> Ask about it
        </a>
        <a class="button" href={href("farm", "plot", plot.id)}>
          <Smartphone size={17} /> Field view
        </a>
        {farmer && <InviteButton farmer={farmer} />}
        <Opens
          dialog={(close) => <PlotForm plot={plot} onSaved={record.changed} onClose={close} />}
        >
          <Pencil size={17} /> Edit
        </Opens>
        <Opens
          dialog={(close) => (
            <SeasonForm plotId={plot.id} onSaved={record.changed} onClose={close} />
          )}
        >
          <Sprout size={17} /> New season
        </Opens>
        <Removal
          verb="Remove"
          what={plot.name}
          warning="This is for a plot that was added by mistake, and has no sprays."
          act={remove}
        />
      </div>
      <div class="part-columns plots-overview">
        <Ledger record={record} />
        <Outline plot={plot} onSaved={record.changed} />
      </div>
      <Sprays record={record} />
      <Purchases record={record} />
      <Timeline record={record} />
    </Page>
  );
}
