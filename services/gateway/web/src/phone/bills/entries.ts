/** The lines of a draft while they are being corrected, and their saving. */
import { Problem, type Schema } from "../../api/client";
import { day, number, rupees } from "../../ui/format";
import { online } from "../offline/online";
import { submit } from "../offline/outbox";
import { verdictWords } from "../Verdict";
import { t } from "./words";

export type Draft = Schema<"PublicDraft">;
export type Entry = Schema<"PublicLine"> & {
  id: number;
  wanted: boolean;
  /** The name that `check` is about. */
  screened: string;
};

export const blankEntry = (id: number): Entry => ({
  id,
  product: "",
  quantity: null,
  pack: "",
  price: null,
  doubts: [],
  already_saved: false,
  check: null,
  needs_pest: false,
  wanted: true,
  screened: "",
});

export function entriesOf(draft?: Draft): Entry[] {
  if (!draft?.lines.length) return [blankEntry(0)];
  return draft.lines.map((line, id) => ({
    ...line,
    id,
    wanted: !line.already_saved,
    screened: line.product,
  }));
}

/** One bill may list the same thing twice, which the server would take for a repeat. */
const isTwin = (entry: Entry, entries: Entry[]) =>
  entries.some(
    (one) => one.id < entry.id && one.price === entry.price && one.product === entry.product,
  );

interface Shared {
  plot_id: string;
  bought_on: string;
  photo?: string;
}

export async function save(entry: Entry, entries: Entry[], shared: Shared) {
  const { product, quantity, pack, price } = entry;
  const again = entry.already_saved || isTwin(entry, entries);
  const json: Schema<"NewPurchase"> = { ...shared, product, quantity, pack, price, again };
  try {
    const label = t("bought", { product });
    return (await submit({ label, method: "POST", path: "/v1/purchases", json })).sent
      ? "sent"
      : "queued";
  } catch (error) {
    if (error instanceof Problem && error.status === 409) return "repeat";
    throw error;
  }
}

/** None for a name that has since been changed, and no `allow` without a network. */
export function shownCheck({ check, screened, product }: Entry) {
  return screened === product && (online.value || check?.verdict !== "allow") ? check : null;
}

export function readBack(entries: Entry[], boughtOn: string): string {
  const lines = entries.map((entry) => {
    const { product, quantity, pack, price } = entry;
    const verdict = shownCheck(entry)?.verdict;
    const amounts = [
      product,
      pack,
      quantity && `${t("quantity")} ${number(quantity)}`,
      price && rupees(price),
    ];
    const warning = verdict ? ` ${verdictWords(verdict)}.` : "";
    return `${amounts.filter(Boolean).join(", ")}.${warning}`;
  });
  return [...lines, `${t("date")} ${day(boughtOn)}.`, t("right")].join(" ");
}
