/** How the shown result is being looked at. */

import { signal } from "@preact/signals";
import type { LngLat, MapLibreMap, Point } from "maplibre-gl";
import { number } from "../../ui/format";
import { type Bounds, meet } from "./geometry";
import { type Found, featuresOf } from "./reads";
import type { ImageryEvidence } from "./state";

export const opacityPercent = signal(80);
export const swiping = signal(true);
export const inspected = signal<Found | null>(null);

const REACH_PX = 4;
const WIDEST_REACH_DEGREES = 0.4;

export function areaOf(hectares: number): string {
  if (hectares > 0 && hectares < 0.1) return `${number(hectares * 10_000, 0)} m²`;
  return `${number(hectares, hectares < 100 ? 2 : 0)} ha`;
}

/** A comparison that is not an overlay is drawn too coarsely for its patches to have figures. */
export const hasFeatures = ({ kind, measures }: ImageryEvidence) =>
  kind !== "compare" || !!measures.both_seen_ha;

/** The server looks, since a result may have more patches than a browser can hold. */
export async function featureAt(
  evidence: ImageryEvidence,
  map: MapLibreMap,
  { point, lngLat }: { point: Point; lngLat: LngLat },
): Promise<Found | null> {
  const corner = map.unproject([point.x + REACH_PX, point.y - REACH_PX]);
  const across = Math.min(corner.lng - lngLat.lng, WIDEST_REACH_DEGREES);
  const up = Math.min(corner.lat - lngLat.lat, WIDEST_REACH_DEGREES);
  const { lng, lat } = lngLat.wrap();
  const near: Bounds = [
    Math.max(lng - across, -180),
    lat - up,
    Math.min(lng + across, 180),
    lat + up,
  ];
  if (!hasFeatures(evidence) || !meet(near, evidence.bounds)) return null;
  return (await featuresOf(evidence.id, { near: near.join(), limit: 1 })).items[0] ?? null;
}
