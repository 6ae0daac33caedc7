import { signal } from "@preact/signals";
import { ChevronRight } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Schema } from "../../api/client";
import { Failure } from "../../ui/Loaded";
import { useAction } from "../../ui/useAction";
import { imageryEvidence } from "./reads";
import { shownEvidence } from "./state";

type Side = Schema<"MapSide">;

/** The sides of the last comparison, which stay at hand while one of them shows. */
const compared = signal<Side[]>([]);

interface Props {
  evidenceId: string;
  /** Its sides, if it is a comparison. */
  own: Side[];
  /** Whether they lie on different scenes. A map of them all would then show next to nothing. */
  apart: boolean;
}

export function Sides({ evidenceId, own, apart }: Props) {
  const show = useAction(async ({ evidence_id }: Side) => {
    const side = await imageryEvidence(evidence_id);
    if (shownEvidence.value?.id === evidenceId) shownEvidence.value = side;
  });
  useEffect(() => {
    if (!own[0]) return;
    compared.value = own;
    if (apart) show.run(own[0]);
  }, [evidenceId]);

  const isSide = compared.value.some((side) => side.evidence_id === evidenceId);
  const sides = isSide ? compared.value : own;
  if (sides.length === 0) return null;
  return (
    <>
      <ul class="map-ranking" aria-label="Sides of the comparison">
        {sides.map((side) => (
          <li key={side.evidence_id}>
            <button
              type="button"
              aria-pressed={side.evidence_id === evidenceId}
              onClick={() => show.run(side)}
            >
              <span>{side.name}</span>
              <ChevronRight size={16} />
            </button>
          </li>
        ))}
      </ul>
      <Failure error={show.error} />
    </>
  );
}
