import { Satellite } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../../api/client";
import { day, number } from "../../ui/format";
import { Empty, Loaded } from "../../ui/Loaded";
import type { Load } from "../../ui/useLoad";
import { Item } from "./Item";
import type { Scene } from "./reads";
import { sceneChanges, shownScene, showScene } from "./state";

const MOST_LISTED = 200;
const WARNING = "It goes for everyone, and new questions will not use it. Past answers stay.";

/** No more of it than is known. */
const acquiredOn = ({ acquired, date_precision }: Scene) =>
  ({ day: day(acquired), month: acquired.slice(0, 7), year: acquired.slice(0, 4) })[date_precision];

export function SceneList({ scenes }: { scenes: Load<Scene[]> }) {
  const [search, setSearch] = useState("");
  const matches = (scene: Scene) =>
    `${acquiredOn(scene)} ${scene.acquired} ${scene.name} ${scene.sensor ?? ""}`
      .toLowerCase()
      .includes(search.trim().toLowerCase());

  async function remove({ id }: Scene) {
    await api.DELETE("/v1/scenes/{scene_id}", { params: { path: { scene_id: id } } });
    if (shownScene.value?.id === id) shownScene.value = null;
    sceneChanges.value++;
  }

  return (
    <>
      <input
        type="search"
        aria-label="Search scenes"
        placeholder="Search by date or name"
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      <Loaded of={scenes}>
        {(every) => {
          const found = every.filter(matches).sort((a, b) => b.acquired.localeCompare(a.acquired));
          return found.length === 0 ? (
            <Empty icon={Satellite} title={every.length ? "No scene matches" : "No scenes yet"}>
              Drop GeoTIFF or JPEG 2000 files, a folder or an archive here.
            </Empty>
          ) : (
            <ul class="map-items">
              {found.slice(0, MOST_LISTED).map((scene) => {
                const chosen = shownScene.value?.id === scene.id;
                return (
                  <Item
                    key={scene.id}
                    name={acquiredOn(scene)}
                    about={`${number(scene.resolution_m, 1)} m · ${scene.bands.length} bands · ${scene.name}`}
                    chosen={chosen}
                    onChoose={() => showScene(chosen ? null : scene)}
                    removal={{ warning: WARNING, remove: () => remove(scene) }}
                  />
                );
              })}
              {found.length > MOST_LISTED && (
                <li class="map-more muted">There are more. Type a date or a name to find one.</li>
              )}
            </ul>
          );
        }}
      </Loaded>
    </>
  );
}
