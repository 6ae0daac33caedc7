import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Failure } from "./Loaded";
import { words } from "./language";
import { useAction } from "./useAction";

const t = words({
  close: { en: "Close", hi: "बंद करें", te: "మూసివేయి" },
  cancel: { en: "Cancel", hi: "रहने दें", te: "వద్దు" },
});

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
  class?: string;
}

/** Open for as long as it is rendered. The browser keeps the focus inside, and Escape closes it. */
export function Dialog({ title, onClose, children, class: look }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => queueMicrotask(() => opener?.focus());
  }, []);
  return (
    <dialog ref={dialog} class={look} aria-labelledby={heading} onClose={onClose}>
      <div class="row spread">
        <h2 id={heading}>{title}</h2>
        <button type="button" class="quiet" aria-label={t("close")} onClick={onClose}>
          <X size={20} />
        </button>
      </div>
      {children}
    </dialog>
  );
}

interface FormProps extends Props {
  /** The label of the button that submits. */
  verb: string;
  danger?: boolean;
  onSubmit: (fields: FormData) => Promise<unknown>;
}

/** A form or a confirmation. It closes once `onSubmit` succeeds, and otherwise shows the cause. */
export function FormDialog({ verb, danger, onSubmit, children, ...dialog }: FormProps) {
  const submit = useAction((fields: FormData) => onSubmit(fields).then(dialog.onClose));
  return (
    <Dialog {...dialog}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          submit.run(new FormData(event.currentTarget));
        }}
      >
        {children}
        <Failure error={submit.error} />
        <div class="row end">
          <button type="button" onClick={dialog.onClose}>
            {t("cancel")}
          </button>
          <button type="submit" class={danger ? "danger" : "primary"} aria-busy={submit.busy}>
            {verb}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
