import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { FormDialog } from "../../ui/Dialog";

interface Props {
  dialog: (close: () => void) => ComponentChildren;
  children: ComponentChildren;
  class?: string;
  /** Its spoken name, where the visible one does not tell it from its neighbours. */
  label?: string;
}

/** A button, and the dialog that it opens. */
export function Opens({ dialog, children, class: look, label }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class={look} aria-label={label} onClick={() => setOpen(true)}>
        {children}
      </button>
      {open && dialog(() => setOpen(false))}
    </>
  );
}

interface RemovalProps {
  verb: string;
  what: string;
  /** What follows from it. */
  warning: string;
  act: () => Promise<unknown>;
  /** It stands alone, rather than in a row that names it. */
  alone?: boolean;
}

/** A button for what cannot be undone. It asks first. */
export function Removal({ verb, what, warning, act, alone }: RemovalProps) {
  const confirm = (close: () => void) => (
    <FormDialog danger title={`${verb} ${what}?`} verb={verb} onSubmit={act} onClose={close}>
      <p>{warning}</p>
    </FormDialog>
  );
  return (
    <Opens class={alone ? undefined : "quiet"} label={`${verb} ${what}`} dialog={confirm}>
      {verb} {alone && what}
    </Opens>
  );
}
