/** What the conversation and the map share. Importing it does not load MapLibre. */

import { signal } from "@preact/signals";
import type { Schema } from "../../api/client";
import { type Bounds, meet } from "./geometry";

export type ImageryEvidence = Schema<"ImageryEvidence">;

export const selectedRegion = signal<{ id: string; name: string } | null>(null);
export const shownEvidence = signal<ImageryEvidence | null>(null);

/** A scene that the user asked to see, in place of any that the map would choose. */
export const shownScene = signal<Schema<"PublicScene"> | null>(null);
/** What the map last went to. */
export const framed = signal<Bounds | null>(null);
/** Each counts additions and removals, so that what lists them can load again. */
export const sceneChanges = signal(0);
export const regionChanges = signal(0);

export function frame(bounds: Bounds): void {
  framed.value = [...bounds];
}

export function showScene(scene: Schema<"PublicScene"> | null): void {
  if (scene) goTo(scene.bounds);
  shownScene.value = scene;
}

export function showRegion(region: Schema<"PublicRegion"> | null): void {
  if (region) goTo(region.bounds);
  selectedRegion.value = region && { id: region.id, name: region.name };
}

/** What shows elsewhere is taken off, or its legend and date would seem to be of this place. */
function goTo(bounds: Bounds): void {
  for (const shown of [shownEvidence, shownScene]) {
    if (shown.value && !meet(shown.value.bounds, bounds)) shown.value = null;
  }
  frame(bounds);
}
