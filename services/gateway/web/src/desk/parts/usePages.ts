import { useState } from "preact/hooks";
import { body } from "../../api/client";
import { type Action, useAction } from "../../ui/useAction";
import { type Load, useLoad } from "../../ui/useLoad";

type Listed<T> = { items: T[]; next?: string | null };

export interface Pages<T> extends Load<T[]> {
  /** Appends the next page, if there is one. */
  more?: Action<[]>;
}

/** A list that grows a page at a time, and starts again when `inputs` change. */
export function usePages<T>(
  page: (cursor?: string) => Promise<{ data?: Listed<T> }>,
  inputs: unknown[] = [],
): Pages<T> {
  const first = useLoad(() => body(page()), inputs);
  const [grown, setGrown] = useState<Listed<T> & { from?: Listed<T> }>();
  const listed = grown?.from === first.data ? grown : first.data;
  const more = useAction(async () => {
    const { items, next } = await body(page(listed?.next ?? undefined));
    setGrown({ from: first.data, items: [...(listed?.items ?? []), ...items], next });
  });
  return { ...first, data: listed?.items, more: listed?.next ? more : undefined };
}
