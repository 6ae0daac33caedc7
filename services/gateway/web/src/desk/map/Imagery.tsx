import { useLoad } from "../../ui/useLoad";
import { boxOf, meet } from "./geometry";
import { INK, useLayers } from "./layers";
import { backdropOf, clearBackdrop, type EvidenceMap, type Region, type Scene } from "./reads";
import { swiping } from "./result";
import { SceneCaption, SceneLayer } from "./SceneLayer";
import { Swipe } from "./Swipe";
import { sceneChanges, shownScene } from "./state";

interface Props {
  /** Of the shown result. */
  result?: EvidenceMap;
  /** A region that is to have some scene under it. */
  place?: Region;
  scenes: Scene[];
}

/** The scene that the user chose, or else those of the result, or else a clear one of the place. */
export function Imagery({ result, place, scenes }: Props) {
  const sceneId = shownScene.value?.id;
  const chosen = useLoad(async () => (sceneId ? backdropOf(sceneId) : null), [sceneId]).data;
  const drawn = chosen ? [chosen] : (result?.backdrops ?? []);

  const bare = place && !drawn.some(({ bounds }) => meet(bounds, place.bounds)) ? place : undefined;
  // Its compartments share a region's scene, which then stays while one after another is chosen.
  const region_id = bare && (bare.parent_id ?? bare.id);
  const ofPlace = useLoad(
    async () => (region_id ? clearBackdrop({ region_id }) : null),
    [region_id, sceneChanges.value],
  ).data;

  const footprints = scenes.map(({ bounds }) => boxOf(bounds).coordinates);
  const distinct = [...new Map(footprints.map((box) => [box.join(), box])).values()];
  const data = { type: "MultiLineString" as const, coordinates: distinct.flat() };
  useLayers("footprints", "footprints", { type: "geojson", data }, [
    {
      type: "line",
      paint: { "line-color": INK.faint, "line-opacity": 0.6, "line-dasharray": [3, 3] },
    },
  ]);

  const [after] = drawn;
  const before = !chosen && !ofPlace && swiping.value && result?.before;
  const captioned = ofPlace ?? (drawn.length === 1 && after);
  return (
    <>
      {ofPlace && <SceneLayer slot="place" scene={ofPlace} />}
      {drawn.map((scene) => (
        <SceneLayer key={scene.scene_id} slot={scene === after ? "scene" : "base"} scene={scene} />
      ))}
      {before && after ? (
        <Swipe before={before} after={after} />
      ) : (
        captioned && <SceneCaption scene={captioned} />
      )}
    </>
  );
}
