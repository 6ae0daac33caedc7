import { useEffect, useState } from "preact/hooks";
import { useLoad } from "../../ui/useLoad";
import { meet } from "./geometry";
import { allScenes, type Region, regionOf, regionsWhere } from "./reads";
import {
  frame,
  framed,
  regionChanges,
  sceneChanges,
  selectedRegion,
  shownEvidence,
  showScene,
} from "./state";

const NEWEST = { compartments: false, order: "newest", limit: 1 } as const;

/** The scenes, the selected region, and the place to look at when there is no result. */
export function useCatalogue() {
  const scenes = useLoad(allScenes, [sceneChanges.value, shownEvidence.value?.id]);
  const newest = useLoad(() => regionsWhere(NEWEST), [regionChanges.value]).data?.items;

  // It outlasts its selection, so that the picture does not go with it.
  const [last, setLast] = useState<Region>();
  const selectedId = selectedRegion.value?.id;
  const loaded = useLoad(async () => (selectedId ? regionOf(selectedId) : null), [selectedId]).data;
  useEffect(() => {
    if (!loaded) return;
    setLast(loaded);
    const isElsewhere = !framed.value || !meet(framed.value, loaded.bounds);
    if (isElsewhere && !shownEvidence.value) frame(loaded.bounds);
  }, [loaded]);

  const place = last ?? newest?.[0];
  const latestScene = scenes.data?.at(-1);
  useEffect(() => {
    if (framed.value || !newest || selectedId) return;
    if (place) frame(place.bounds);
    else if (latestScene) showScene(latestScene);
  }, [newest, latestScene]);

  const isEmpty = scenes.data?.length === 0 && newest?.length === 0 && !selectedId;
  return { scenes, selected: selectedId ? last : undefined, place, isEmpty };
}
