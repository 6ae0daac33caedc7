import type { Schema } from "../api/client";

export type Look = NonNullable<Schema<"PublicJudgement">["verdict"]> | "advice";

/** Road signs, which differ in outline and mark as much as in colour. */
const SIGNS: Record<Look, { outline: string; mark: string }> = {
  block: { outline: "M31 4h38l27 27v38L69 96H31L4 69V31z", mark: "M32 32l36 36m0-36L32 68" },
  caution: { outline: "M50 7l46 82H4z", mark: "M50 37v22m0 17v.1" },
  unknown: {
    outline: "M50 3l47 47-47 47L3 50z",
    mark: "M38 39c1-15 25-14 25 0 0 9-13 8-13 18m0 16v.1",
  },
  allow: { outline: "M50 4a46 46 0 1 0 .01 0z", mark: "M27 52l16 16 30-34" },
  advice: { outline: "M10 10h80v80H10z", mark: "M50 29v.1m0 18v25" },
};

export const Sign = ({ look, size }: { look: Look; size: number }) => (
  <svg
    class={`verdict-sign verdict-${look}`}
    width={size}
    height={size}
    viewBox="0 0 100 100"
    aria-hidden="true"
  >
    <path d={SIGNS[look].outline} />
    <path d={SIGNS[look].mark} />
  </svg>
);
