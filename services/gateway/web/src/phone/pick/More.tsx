import { ChevronsDown } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { words } from "../../ui/language";

const t = words({ more: { en: "More", hi: "और", te: "ఇంకా" } });

interface Props<T> {
  items: T[];
  first: number;
  class: string;
  /** One element for each item. */
  children: (item: T) => ComponentChildren;
}

/** The first few, and a button for the rest. */
export function More<T>({ items, first, class: look, children }: Props<T>) {
  const [open, setOpen] = useState(false);
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (open) (list.current?.children[first] as HTMLElement | undefined)?.focus();
  }, [open]);
  return (
    <>
      <div ref={list} class={look}>
        {(open ? items : items.slice(0, first)).map(children)}
      </div>
      {!open && items.length > first && (
        <button type="button" onClick={() => setOpen(true)}>
          <ChevronsDown size={24} /> {t("more")}
        </button>
      )}
    </>
  );
}
