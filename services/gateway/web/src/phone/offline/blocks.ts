/** Looks names up in a do-not-spray list. The server made the list, and holds all the rules. */
import type { Schema } from "../../api/client";
import type { Write } from "./queue";

export type List = Schema<"DoNotSprayList">;
export type Block = Schema<"Blocked"> | Schema<"BlockedForPest">;

interface Report {
  outcome?: string;
  cause?: string;
  plot_id?: string;
  product?: string;
  target?: string;
}

const OUTCOME_PATH = /^\/v1\/treatments\/([^/]+)\/outcome$/;
const FORMULATION = / \d[\d ]*([a-z]{2,3})?$/;

/** The list as it stands after `writes`, which it does not know of. They lift no block. */
export function withFailures(list: List, writes: Pick<Write, "path" | "json">[]): List {
  const failed = new Map<string, boolean>();
  const newSprays: Schema<"BlockedForPest">[] = [];
  for (const { path, json } of writes) {
    const { outcome, cause, plot_id, product, target } = (json ?? {}) as Report;
    const counts = outcome === "failed" && !list.causes.some((excuse) => excuse === cause);
    const treatmentId = OUTCOME_PATH.exec(path)?.[1];
    if (treatmentId) failed.set(treatmentId, counts);
    else if (counts && plot_id === list.plot_id && product && target) {
      newSprays.push(byNameAlone(product, target));
    }
  }
  const foreseen = list.by_pest.filter((block) => failed.get(block.if_failed ?? ""));
  const standing = list.by_pest.filter((block) => !block.if_failed);
  const each = [...newSprays, ...foreseen, ...standing];
  const distinct = new Map(each.map((one) => [`${one.pest} ${one.group || one.actives}`, one]));
  return { ...list, by_pest: [...distinct.values()] };
}

/** The first block on a product. To find none says nothing in its favour. */
export function findBlock(list: List, product: string, target: string): Block | undefined {
  const products = parts(product).flatMap((name) => [name, name.replace(FORMULATION, "")]);
  const targets = parts(target);
  const forPest = list.by_pest.filter((block) => isAmong(block.targets, targets));
  return [...list.any_pest, ...forPest].find(({ actives, brands }) =>
    [...actives, ...brands].some((name) =>
      isAmong(list.products[name]?.spellings ?? [name], products),
    ),
  );
}

/** The group of a spray that the server has never seen is not known. */
function byNameAlone(product: string, target: string): Schema<"BlockedForPest"> {
  const names = { actives: [product], brands: [], pest: target, targets: [target] };
  return { rule: "failed_here", group: "", if_failed: null, ...names };
}

const plain = (name: string) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim();

const parts = (text: string) => [text, ...text.split(/[+&]|, | and /)].map(plain).filter(Boolean);

const isAmong = (spellings: string[], said: string[]) =>
  spellings.some((spelling) => said.includes(plain(spelling)));
