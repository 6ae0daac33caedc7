import { ArrowLeft } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Failure } from "../../ui/Loaded";
import { href } from "../../ui/route";
import type { Pages } from "./usePages";
import "./parts.css";

interface SectionProps {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, aside, children }: SectionProps) {
  const heading = useId();
  return (
    <section class="card stack part-section" aria-labelledby={heading}>
      <div class="row spread">
        <h2 id={heading}>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** A page under another. It takes the focus, since the link that led here is gone. */
export function Subpage(props: { of: string; children: ComponentChildren }) {
  const top = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => top.current?.focus(), []);
  return (
    <div class="part-detail" ref={top} tabIndex={-1}>
      <a href={href(props.of)} class="small">
        <ArrowLeft size={15} /> All {props.of}
      </a>
      {props.children}
    </div>
  );
}

/** A heading that ends with ">" stands over figures, and one in brackets is only spoken. */
export function Table({ heads, children }: { heads: string[]; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div class="part-table" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {heads.map((head) => (
              <th key={head} scope="col" class={head.endsWith(">") ? "figure" : undefined}>
                <span class={head.startsWith("(") ? "visually-hidden" : undefined}>
                  {head.replace(/[()>]/g, "")}
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function Figure(props: { label: string; value: string; note?: string; tone?: string }) {
  return (
    <dl class="part-figure" data-tone={props.tone}>
      <dt>{props.label}</dt>
      <dd>{props.value}</dd>
      {props.note && <dd class="muted small">{props.note}</dd>}
    </dl>
  );
}

export function More({ of: { more } }: { of: Pages<unknown> }) {
  if (!more) return null;
  return (
    <>
      <Failure error={more.error} />
      <button type="button" class="part-more" aria-busy={more.busy} onClick={() => more.run()}>
        Show more
      </button>
    </>
  );
}

/** The first few of a list that is all here, and a button for the rest. */
export function Few<T>(props: {
  of: T[];
  count: number;
  children: (some: T[]) => ComponentChildren;
}) {
  const [whole, setWhole] = useState(false);
  return (
    <>
      {props.children(whole ? props.of : props.of.slice(0, props.count))}
      {props.of.length > props.count && (
        <button type="button" class="part-more" onClick={() => setWhole(!whole)}>
          {whole ? "Show fewer" : `Show all ${props.of.length}`}
        </button>
      )}
    </>
  );
}
