/** What the map reads. The client's types lose the length of `bounds`, which each cast restores. */

import { all, api, body, type Schema } from "../../api/client";
import type { paths } from "../../api/schema";

export type Backdrop = Schema<"Backdrop">;
export type EvidenceMap = Schema<"EvidenceMap">;
export type Found = Schema<"PublicFeature">;
export type Region = Schema<"PublicRegion">;
export type Scene = Schema<"PublicScene">;

type QueryOf<Path extends keyof paths> = paths[Path] extends {
  get: { parameters: { query?: infer Query } };
}
  ? Query
  : never;

export const allScenes = () =>
  all((query) => api.GET("/v1/scenes", { params: { query } })) as Promise<Scene[]>;

export const regionOf = (region_id: string) =>
  body(api.GET("/v1/regions/{region_id}", { params: { path: { region_id } } })) as Promise<Region>;

export async function regionsWhere(query: QueryOf<"/v1/regions">) {
  const { items, next } = await body(api.GET("/v1/regions", { params: { query } }));
  return { items: items as Region[], next };
}

export async function backdropOf(scene_id: string) {
  const params = { path: { scene_id } };
  return (await body(api.GET("/v1/scenes/{scene_id}/backdrop", { params }))) as Backdrop;
}

export async function clearBackdrop(query: QueryOf<"/v1/map/backdrops">) {
  const { items } = await body(api.GET("/v1/map/backdrops", { params: { query } }));
  return items[0] as Backdrop | undefined;
}

export async function mapOf(evidence_id: string) {
  const params = { path: { evidence_id } };
  return (await body(api.GET("/v1/evidence/{evidence_id}/map", { params }))) as EvidenceMap;
}

export async function featuresOf(
  evidence_id: string,
  query: QueryOf<"/v1/evidence/{evidence_id}/map/features"> = {},
) {
  const params = { path: { evidence_id }, query };
  const found = await body(api.GET("/v1/evidence/{evidence_id}/map/features", { params }));
  return found as Schema<"Features">;
}

export async function imageryEvidence(evidence_id: string) {
  const params = { path: { evidence_id } };
  return (await body(
    api.GET("/v1/evidence/{evidence_id}", { params }),
  )) as Schema<"ImageryEvidence">;
}
