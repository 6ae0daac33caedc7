/** What the conversation and the map share. Importing it does not load MapLibre. */

import { signal } from "@preact/signals";
import type { Schema } from "../../api/client";
import type { Bounds } from "./geometry";

export type ImageryEvidence = Schema<"ImageryEvidence">;

export const selectedRegion = signal<{ id: string; name: string } | null>(null);
export const shownEvidence = signal<ImageryEvidence | null>(null);

/** A scene that the user asked to see, in place of any that the map would choose. */
export const shownSceneId = signal<string | null>(null);
/** What the map last went to, and returns to. */
export const framed = signal<Bounds | null>(null);
/** Each counts additions and removals, so that what lists them can load again. */
export const sceneChanges = signal(0);
export const regionChanges = signal(0);

export function frame(bounds: Bounds): void {
  framed.value = [...bounds];
}

export function showScene(scene: Schema<"PublicScene"> | null): void {
  shownSceneId.value = scene?.id ?? null;
  if (scene) frame(scene.bounds);
}

export function showRegion(region: Schema<"PublicRegion"> | null): void {
  selectedRegion.value = region && { id: region.id, name: region.name };
  if (region) frame(region.bounds);
}
