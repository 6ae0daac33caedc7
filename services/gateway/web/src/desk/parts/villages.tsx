import { signal } from "@preact/signals";
import { useId } from "preact/hooks";
import { all, api } from "../../api/client";
import { useLoad } from "../../ui/useLoad";
import { Field, Filter } from "./Field";

/** The village that the officer is working in. It holds from page to page. */
export const villageId = signal<string | undefined>(undefined);

export function useVillages() {
  return useLoad(async () => {
    const villages = await all((query) => api.GET("/v1/villages", { params: { query } }));
    return villages.sort((a, b) => a.name.localeCompare(b.name));
  });
}

export function VillageFilter() {
  const names = (useVillages().data ?? []).map(({ id, name }) => [id, name]);
  return (
    <Filter
      label="Village"
      options={{ "": "All villages", ...Object.fromEntries(names) }}
      chosen={villageId.value}
      onChoose={(id) => (villageId.value = id || undefined)}
    />
  );
}

interface FieldProps {
  label: string;
  known?: { name: string }[];
  required?: boolean;
  value?: string;
  onInput?: (event: { currentTarget: HTMLInputElement }) => void;
}

/** Suggests the known villages, and takes a new one. */
export function VillageField({ known = [], ...input }: FieldProps) {
  const list = useId();
  return (
    <>
      <Field name="village" list={list} maxLength={200} {...input} />
      <datalist id={list}>
        {known.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
