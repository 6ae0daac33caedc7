/** All that the farmer's screens read. Each answer is kept, for when there is no network. */
import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { all, api, body, Problem, type Schema } from "../api/client";
import { session } from "../session/session";
import { language } from "../ui/language";
import { type Load, useLoad } from "../ui/useLoad";
import { keepList } from "./offline/blockList";
import { type Kept, kept } from "./offline/kept";
import { online } from "./offline/online";
import { synced } from "./offline/outbox";

export type Plot = Schema<"PublicPlot">;
export type Overview = Schema<"PlotOverview">;

/** The catalogue's English names are in lower case, and here each stands at a beginning. */
export const local = (text: Schema<"Translated">) =>
  text[language.value].replace(/^./, (first) => first.toUpperCase());

const chosenPlotId = signal(localStorage.getItem("plot"));

export function choosePlot(id: string): void {
  localStorage.setItem("plot", id);
  chosenPlotId.value = id;
}

export const isStaff = () => session.value?.role !== "farmer";

const ofPlot = (plot_id: string) => ({ params: { path: { plot_id } } });

export const readOwnPlots = () =>
  kept("plots", () => {
    const owner_id = session.peek()?.id;
    return all((page) => api.GET("/v1/plots", { params: { query: { ...page, owner_id } } }));
  });

/** The plot last chosen, or else the user's first. Staff may choose any that they can see. */
async function readPlot(id: string | null): Promise<Plot | null> {
  const own = (await readOwnPlots()).value;
  const fallback = own.find((plot) => plot.id === id) ?? own[0] ?? null;
  if (!id || fallback?.id === id || !isStaff()) return fallback;
  try {
    return (await kept(`plot/${id}`, () => body(api.GET("/v1/plots/{plot_id}", ofPlot(id))))).value;
  } catch (error) {
    if (error instanceof Problem && [404, 422].includes(error.status)) return fallback;
    throw error;
  }
}

export const readOverview = (id: string) =>
  kept(`overview/${id}`, () => body(api.GET("/v1/plots/{plot_id}/overview", ofPlot(id))));

export const readPlotChoices = (id: string) =>
  kept(`choices/${id}`, () => body(api.GET("/v1/plots/{plot_id}/choices", ofPlot(id))));

let catalogue: Promise<Kept<Schema<"CatalogueChoices">>> | undefined;

/** It changes only when the server restarts, so one reading serves a visit. */
export function readCatalogue() {
  catalogue ??= kept("choices", () => body(api.GET("/v1/choices"))).catch((error) => {
    catalogue = undefined;
    throw error;
  });
  return catalogue;
}

/** One at a time, and quietly, so that screens not yet opened work without a network. */
export async function keepForLater(plot: Plot): Promise<void> {
  const others = (await readOwnPlots()).value.filter(({ id }) => id !== plot.id);
  await readPlotChoices(plot.id);
  // A farmer's lists are all kept already. Staff see too many plots for that.
  if (isStaff()) await keepList(plot.id);
  await readCatalogue();
  for (const { id } of others) {
    await readOverview(id);
    await readPlotChoices(id);
  }
}

/** Like `useLoad`, and again, without blanking, after a write arrives or the network changes. */
export function useCurrent<T>(load: () => Promise<T>, inputs: unknown[], when?: unknown): Load<T> {
  const loaded = useLoad(load, inputs);
  const started = useRef(false);
  useEffect(() => {
    if (started.current) loaded.reload();
    started.current = true;
  }, [synced.value, online.value, when]);
  return loaded;
}

/** `null` if there is none. Choosing the plot that already shows does not blank it. */
export function useChosenPlot(when: unknown): Load<Plot | null> {
  const id = chosenPlotId.value;
  const loaded = useCurrent(() => readPlot(id), [id], when);
  const shown = useRef(loaded.data);
  if (loaded.data !== undefined || loaded.error || shown.current?.id !== id)
    shown.current = loaded.data;
  return { ...loaded, data: shown.current };
}
