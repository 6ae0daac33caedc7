/** Sources and layers that last as long as the component that declares them. */

import type {
  AddLayerObject,
  CircleLayerSpecification,
  FillLayerSpecification,
  LineLayerSpecification,
  MapEventType,
  MapLibreMap,
  RasterLayerSpecification,
  SourceSpecification,
  SymbolLayerSpecification,
} from "maplibre-gl";
import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";

/** Bottom first. Each is a hidden layer, and what is put in a slot goes just under it. */
export const SLOTS = [
  "ground",
  "base",
  "place",
  "left-edge",
  "before",
  "right-edge",
  "scene",
  "no-edge",
  "footprints",
  "overlay",
  "compartments",
  "outlines",
  "selection",
  "feature",
] as const;
export type Slot = (typeof SLOTS)[number];

export const INK = { line: "#ffffff", shade: "#0b1410", chosen: "#f2c14e", faint: "#9fc3ae" };

export const MapContext = createContext<MapLibreMap | null>(null);
export const useMap = () => useContext(MapContext) as MapLibreMap;

type Loose<Layer> = Layer extends unknown ? Omit<Layer, "id" | "source"> : never;
export type Look = Loose<
  | CircleLayerSpecification
  | FillLayerSpecification
  | LineLayerSpecification
  | RasterLayerSpecification
  | SymbolLayerSpecification
>;

/** A map that has been removed has no style left to take anything out of. */
export const isAlive = (map: MapLibreMap) => Boolean(map.style);

/** The layers are `id:0`, `id:1` and so on. They are made anew when `source` changes. */
export function useLayers(
  slot: Slot,
  id: string,
  source: SourceSpecification | null,
  looks: Look[],
) {
  const map = useMap();
  useLayoutEffect(() => {
    if (!source) return;
    const layers = looks.map((look, at) => ({ ...look, id: `${id}:${at}`, source: id }));
    map.addSource(id, source);
    for (const layer of layers) map.addLayer(layer as AddLayerObject, slot);
    return () => {
      if (!isAlive(map)) return;
      for (const layer of layers) map.removeLayer(layer.id);
      map.removeSource(id);
    };
  }, [map, id, JSON.stringify(source)]);
}

export function useMapEvent<Type extends keyof MapEventType>(
  type: Type,
  listener: (event: MapEventType[Type]) => void,
) {
  const map = useMap();
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => map.on(type, (event) => latest.current(event)).unsubscribe, [map, type]);
}

/** A line with a dark edge, which shows on cloud, sand and forest alike. */
export const cased = (colour: string, width: number, opacity = 1): Look[] => [
  {
    type: "line",
    layout: { "line-join": "round" },
    paint: { "line-color": INK.shade, "line-width": width + 2, "line-opacity": 0.45 * opacity },
  },
  {
    type: "line",
    layout: { "line-join": "round" },
    paint: { "line-color": colour, "line-width": width, "line-opacity": opacity },
  },
];

/** The worker that fetches a source has another address than the page. */
export const absolute = (path: string) => location.origin + path;
