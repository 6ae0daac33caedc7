import { useEffect, useRef } from "preact/hooks";
import { type Load, useLoad } from "../../ui/useLoad";

/** Lets any part of a plot's page tell the others that it has written something. */
export interface PlotRecord {
  id: string;
  writes: number;
  changed: () => void;
}

/** Loads again after each write, and keeps showing what it has meanwhile. */
export function useFresh<L extends Load<unknown>>({ writes }: PlotRecord, load: L): L {
  const seen = useRef(writes);
  useEffect(() => {
    if (writes !== seen.current) load.reload();
  }, [writes]);
  return load;
}

export const useRecord = <T>(record: PlotRecord, load: (plotId: string) => Promise<T>) =>
  useFresh(
    record,
    useLoad(() => load(record.id)),
  );
