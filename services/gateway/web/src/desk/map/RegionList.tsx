import { ChevronLeft, Grid2x2, LandPlot } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../../api/client";
import { number } from "../../ui/format";
import { Empty, Loaded } from "../../ui/Loaded";
import { useLoad } from "../../ui/useLoad";
import { Item } from "./Item";
import { type Region, regionsWhere } from "./reads";
import { areaOf } from "./result";
import { regionChanges, selectedRegion, showRegion } from "./state";

const MOST_LISTED = 100;
const TYPING_MS = 200;

export function RegionList({ selected }: { selected?: Region }) {
  const [typed, setTyped] = useState("");
  const [search, setSearch] = useState("");
  const [parent, setParent] = useState<Region>();
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => box.current?.focus(), [parent]);
  useEffect(() => {
    const pause = setTimeout(() => setSearch(typed.trim()), TYPING_MS);
    return () => clearTimeout(pause);
  }, [typed]);

  const query = {
    search,
    parent_id: parent?.id,
    compartments: Boolean(search),
    order: parent || search ? "oldest" : "newest",
    limit: MOST_LISTED,
  } as const;
  const regions = useLoad(() => regionsWhere(query), [query, regionChanges.value]);

  async function remove({ id }: Region) {
    await api.DELETE("/v1/regions/{region_id}", { params: { path: { region_id: id } } });
    if (id === selected?.id || id === selected?.parent_id) selectedRegion.value = null;
    regionChanges.value++;
    box.current?.focus();
  }

  return (
    <>
      <input
        ref={box}
        type="search"
        aria-label="Search regions"
        placeholder={parent ? "Search its compartments" : "Search regions"}
        maxLength={200}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      {parent && (
        <button
          type="button"
          class="quiet map-back"
          aria-label={`Back from ${parent.name}`}
          onClick={() => setParent(undefined)}
        >
          <ChevronLeft size={16} />
          {parent.name}
        </button>
      )}
      <Loaded of={regions}>
        {({ items, next }) =>
          items.length === 0 ? (
            <Empty icon={LandPlot} title={search ? "No region has that name" : "No regions yet"}>
              Draw one, or drop a GeoJSON, KML, GeoPackage or shapefile here.
            </Empty>
          ) : (
            <ul class="map-items">
              {items.map((region) => {
                const chosen = selectedRegion.value?.id === region.id;
                return (
                  <Item
                    key={region.id}
                    name={region.name}
                    about={aboutOf(region)}
                    chosen={chosen}
                    onChoose={() => showRegion(chosen ? null : region)}
                    removal={
                      region.parent_id
                        ? undefined
                        : { warning: warningOf(region), remove: () => remove(region) }
                    }
                  >
                    {region.zone_count > 0 && (
                      <button
                        type="button"
                        class="quiet"
                        aria-label={`Compartments of ${region.name}`}
                        title="List its compartments"
                        onClick={() => {
                          setParent(region);
                          setTyped("");
                        }}
                      >
                        <Grid2x2 size={16} />
                      </button>
                    )}
                  </Item>
                );
              })}
              {next && <li class="map-more muted">There are more. Type a name to find one.</li>}
            </ul>
          )
        }
      </Loaded>
    </>
  );
}

function aboutOf({ area_ha, zone_count, parent_id }: Region): string {
  const parts = zone_count > 0 && `${number(zone_count)} compartments`;
  return [areaOf(area_ha), parts, parent_id && "compartment"].filter(Boolean).join(" · ");
}

const warningOf = ({ zone_count }: Region) =>
  `${zone_count ? "It and its compartments go" : "It goes"} for everyone, and questions can no longer name it. Past answers stay.`;
