/** What the conversation and the map share. Importing it does not load MapLibre. */

import { signal } from "@preact/signals";
import type { Schema } from "../../api/client";

export type ImageryEvidence = Schema<"ImageryEvidence">;

export const selectedRegion = signal<{ id: string; name: string } | null>(null);
export const shownEvidence = signal<ImageryEvidence | null>(null);
