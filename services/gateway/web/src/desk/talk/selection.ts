/** What is selected on screen, which goes with each question. It is a region or a plot. */

import { effect, signal } from "@preact/signals";
import { api, body, type Schema } from "../../api/client";
import type { Question } from "../../api/turns";
import { selectedRegion } from "../map/state";

export const selectedPlot = signal<Schema<"PlotName"> | null>(null);

effect(() => {
  if (selectedRegion.value) selectedPlot.value = null;
});

export const selection = () => selectedRegion.value ?? selectedPlot.value;

export function clearSelection(): void {
  selectedRegion.value = selectedPlot.value = null;
}

export async function select(kind: "plot" | "region", id: string): Promise<void> {
  clearSelection();
  if (kind === "plot") {
    const params = { path: { plot_id: id } };
    selectedPlot.value = await body(api.GET("/v1/plots/{plot_id}", { params }));
  } else {
    const params = { path: { region_id: id } };
    selectedRegion.value = await body(api.GET("/v1/regions/{region_id}", { params }));
  }
}

export const selectedIds = (): Partial<Question> => ({
  region_id: selectedRegion.value?.id,
  plot_id: selectedPlot.value?.id,
});

/** Once an answer is about another place, the old selection would only mislead. */
export function releaseIfLeft({ region, plot }: Schema<"Interpretation">): void {
  const [held, place] = [selection(), region ?? plot];
  // A plot is measured as a region of the same name.
  const same = held?.id === place?.id || (selectedPlot.value && held?.name === region?.name);
  if (place && !same) clearSelection();
}
