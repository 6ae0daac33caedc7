import type { Schema } from "../../api/client";
import { useLoad } from "../../ui/useLoad";
import { local, readCatalogue, readPlotChoices } from "../data";

export type Choices = Schema<"PlotChoices"> & Schema<"CatalogueChoices">;

export const useChoices = (plotId: string) =>
  useLoad<Choices>(async () => {
    const [own, catalogue] = await Promise.all([readPlotChoices(plotId), readCatalogue()]);
    return { ...own.value, ...catalogue.value };
  }, [plotId]);

export const findPest = (choices: Choices, name: string) =>
  choices.pests.find((pest) => pest.name === name);

/** What was typed, and is not listed, stays as it was typed. */
export function pestLabel(choices: Choices, name: string): string {
  const pest = findPest(choices, name);
  return pest ? local(pest.label) : name;
}

export function productLabel(choices: Choices, name: string): string {
  const listed = [...choices.recent, ...choices.products];
  const label = (part: string) => {
    const product = listed.find((one) => one.name === part);
    return product && local(product.label);
  };
  return (
    label(name) ??
    name
      .split(" + ")
      .map((part) => label(part) ?? part)
      .join(" + ")
  );
}
