import { Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { FormDialog } from "../../ui/Dialog";

interface Props {
  name: string;
  about: string;
  chosen: boolean;
  onChoose: () => void;
  /** What deleting it means, and how it is done. */
  removal?: { warning: string; remove: () => Promise<unknown> };
  children?: ComponentChildren;
}

/** A row of the list of regions or of scenes. */
export function Item({ name, about, chosen, onChoose, removal, children }: Props) {
  const [asking, setAsking] = useState(false);
  return (
    <li class="map-item">
      <button type="button" aria-pressed={chosen} title={about} onClick={onChoose}>
        <strong>{name}</strong>
        <span class="muted">{about}</span>
      </button>
      {children}
      {removal && (
        <button
          type="button"
          class="quiet"
          aria-label={`Delete ${name}`}
          title="Delete"
          onClick={() => setAsking(true)}
        >
          <Trash2 size={16} />
        </button>
      )}
      {removal && asking && (
        <FormDialog
          title={`Delete ${name}?`}
          verb="Delete"
          danger
          onSubmit={removal.remove}
          onClose={() => setAsking(false)}
        >
          <p>{removal.warning}</p>
        </FormDialog>
      )}
    </li>
  );
}
