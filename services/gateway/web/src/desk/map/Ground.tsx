import { useState } from "preact/hooks";
import { api, body } from "../../api/client";
import { useLoad } from "../../ui/useLoad";
import { type Bounds, graticule } from "./geometry";
import { INK, useLayers, useMap, useMapEvent } from "./layers";

const degrees = (value: number, [above, below]: string) =>
  `${Math.abs(value).toFixed(4)}° ${value < 0 ? below : above}`;

/** What lies under everything: a base map if the server names one, and else only a graticule. */
export function Ground() {
  const map = useMap();
  const view = () => map.getBounds().toArray().flat() as Bounds;
  const [seen, setSeen] = useState(view);
  useMapEvent("moveend", () => setSeen(view()));
  const isLaidOut = seen[2] > seen[0];
  useLayers("ground", "graticule", isLaidOut ? { type: "geojson", data: graticule(seen) } : null, [
    { type: "line", paint: { "line-color": INK.faint, "line-opacity": 0.1 } },
  ]);

  const base = useLoad(() => body(api.GET("/v1/map"))).data?.base_map;
  const tiles = base && { tiles: [base.tiles], tileSize: 256, maxzoom: base.max_zoom };
  useLayers("base", "base", tiles ? { type: "raster", ...tiles } : null, [{ type: "raster" }]);

  const { lat, lng } = map.getCenter().wrap();
  return (
    <p class="map-credit">
      {base && <span>{base.attribution}</span>}
      <span title="The middle of the map">
        {degrees(lat, "NS")}, {degrees(lng, "EW")}
      </span>
    </p>
  );
}
