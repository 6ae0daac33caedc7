import { Download, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { api, body } from "../../api/client";
import { Dialog } from "../../ui/Dialog";
import { Loaded } from "../../ui/Loaded";
import { useLoad } from "../../ui/useLoad";
import { Banner } from "./Banner";
import { type Figure, measuresOf, written } from "./figures";
import { ImageryChart } from "./ImageryChart";
import { inputsOf } from "./inputs";
import { type Evidence, isImagery, titleOf } from "./kinds";
import { recordsOf } from "./Records";
import "./evidence.css";

const FILES = {
  features: "GeoJSON",
  gpkg: "GeoPackage",
  kml: "KML",
  raster: "GeoTIFF",
  table: "CSV",
  picture: "Picture",
  chart: "Chart",
};

interface Props {
  id: string;
  /** The one that was clicked, which is marked. */
  measure?: string;
  onClose: () => void;
}

export function EvidenceDialog({ id, measure, onClose }: Props) {
  const params = { path: { evidence_id: id } };
  const load = useLoad(
    async () => (await body(api.GET("/v1/evidence/{evidence_id}", { params }))) as Evidence,
    [id],
  );
  const title = load.data ? `Evidence · ${titleOf(load.data)}` : "Evidence";
  return (
    <Dialog title={title} class="evidence-dialog" onClose={onClose}>
      <Loaded of={load}>{(evidence) => <Whole evidence={evidence} marked={measure} />}</Loaded>
    </Dialog>
  );
}

function Whole({ evidence, marked }: { evidence: Evidence; marked?: string }) {
  const { main, bySector } = measuresOf(evidence);
  const records = recordsOf(evidence);
  return (
    <div class="stack">
      <Banner evidence={evidence} />
      {isImagery(evidence) && <ImageryChart evidence={evidence} />}
      {evidence.warnings?.map((warning) => (
        <p class="evidence-warning warn">
          <TriangleAlert size={18} aria-label="Warning" />
          {warning}
        </p>
      ))}
      <Section heading="Method">
        <p>{evidence.method}</p>
      </Section>
      {records && <Section heading={records.heading}>{records.view}</Section>}
      <Section heading="Measures">
        <Measures figures={main} marked={marked} />
        {bySector.length > 0 && (
          <details>
            <summary>By part of the map</summary>
            <Measures figures={bySector} />
          </details>
        )}
      </Section>
      <Section heading="Inputs">
        <dl class="evidence-inputs">
          {[...inputsOf(evidence), ["Evidence ID", evidence.id]].map(([name, value]) => (
            <div>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </Section>
      {isImagery(evidence) && <Downloads links={evidence.links} />}
    </div>
  );
}

const Section = ({ heading, children }: { heading: string; children: ComponentChildren }) => (
  <section class="evidence-records">
    <h3>{heading}</h3>
    {children}
  </section>
);

const Measures = ({ figures, marked }: { figures: Figure[]; marked?: string }) => (
  <dl class="evidence-measures">
    {figures.map((figure) => (
      <div title={figure.measure} aria-current={figure.measure === marked}>
        <dt>{figure.label}</dt>
        <dd>{written(figure)}</dd>
      </div>
    ))}
  </dl>
);

const Downloads = ({ links }: { links: Record<string, string> }) => (
  <Section heading="Downloads">
    <div class="row">
      {Object.entries(FILES).map(
        ([link, name]) =>
          links[link] && (
            <a class="button small" href={links[link]} download>
              <Download size={15} />
              {name}
            </a>
          ),
      )}
    </div>
  </Section>
);
