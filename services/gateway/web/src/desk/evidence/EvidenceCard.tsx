import { FileSearch, History, LandPlot, MapIcon } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Schema } from "../../api/client";
import { href } from "../../ui/route";
import { type ImageryEvidence, shownEvidence } from "../map/state";
import { Banner } from "./Banner";
import { EvidenceDialog } from "./EvidenceDialog";
import { headlineOf } from "./figures";
import { ImageryChart } from "./ImageryChart";
import { type Evidence, isImagery, titleOf } from "./kinds";
import { recordsOf } from "./Records";

interface Props {
  evidence: Evidence;
  reading?: Schema<"Interpretation"> | null;
  /** It only supports the answer, so its name and buttons are enough. */
  brief?: boolean;
  title?: string;
  onShow: (evidence: ImageryEvidence) => void;
}

export function EvidenceCard({ evidence, reading, brief, onShow, ...props }: Props) {
  const [opened, setOpened] = useState<{ measure?: string } | null>(null);
  const title = props.title ?? titleOf(evidence);
  const figures = brief ? [] : headlineOf(evidence, reading);
  const onMap = shownEvidence.value?.id === evidence.id;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for the fields of a form
    <div class="evidence-card" role="group" aria-label={title}>
      {!brief && <Banner evidence={evidence} />}
      {figures.length > 0 && (
        <div class="evidence-tiles">
          {figures.map(({ measure, label, value, unit }) => (
            <button type="button" title="Open its evidence" onClick={() => setOpened({ measure })}>
              <strong>
                {value}
                {unit && <small>{unit === "%" ? unit : ` ${unit}`}</small>}
              </strong>{" "}
              <span>{label}</span>
            </button>
          ))}
        </div>
      )}
      {!brief && <Body evidence={evidence} />}
      <div class="evidence-foot">
        <span title={title}>{title}</span>
        {isImagery(evidence) && (
          <button type="button" class="quiet" aria-pressed={onMap} onClick={() => onShow(evidence)}>
            <MapIcon size={15} />
            {onMap ? "On the map" : "Show on map"}
          </button>
        )}
        {"citations" in evidence && (
          <a class="button quiet" href={href("markets", evidence.id)}>
            <History size={15} />
            History
          </a>
        )}
        {"reasons" in evidence && (
          <a class="button quiet" href={href("plots", evidence.plot_id)}>
            <LandPlot size={15} />
            Plot
          </a>
        )}
        <button type="button" class="quiet" onClick={() => setOpened({})}>
          <FileSearch size={15} />
          Evidence
        </button>
      </div>
      {opened && (
        <EvidenceDialog id={evidence.id} measure={opened.measure} onClose={() => setOpened(null)} />
      )}
    </div>
  );
}

/** The answer's words already tell the main records, so they start folded away. */
function Body({ evidence }: { evidence: Evidence }) {
  const [unfolded, setUnfolded] = useState(false);
  const records = recordsOf(evidence);
  return (
    <div class="evidence-body">
      {isImagery(evidence) && <ImageryChart evidence={evidence} />}
      {records && (
        <details onToggle={(event) => setUnfolded(event.currentTarget.open)}>
          <summary>{records.heading}</summary>
          {unfolded && <div class="evidence-records">{records.view}</div>}
        </details>
      )}
    </div>
  );
}
