import { ChartLine, LandPlot, type LucideIcon, Satellite } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { api, body } from "../../api/client";
import { Loaded } from "../../ui/Loaded";
import { href } from "../../ui/route";
import { useLoad } from "../../ui/useLoad";
import { regionChanges, sceneChanges, selectedRegion } from "../map/state";
import { selectedPlot } from "./selection";

async function loadSubjects() {
  const first = { params: { query: { limit: 1 } } };
  const [regions, scenes, plots, beliefs] = await Promise.all([
    body(api.GET("/v1/regions", { params: { query: { limit: 1, compartments: false } } })),
    body(api.GET("/v1/scenes", { params: { query: { limit: 2 } } })),
    body(api.GET("/v1/plots", first)),
    // The other examples need not wait for the analyst to come back.
    body(api.GET("/v1/beliefs", first)).catch(() => ({ items: [] })),
  ]);
  const [[region], [plot], [belief]] = [regions.items, plots.items, beliefs.items];
  return { region, sceneCount: scenes.items.length, plot, belief };
}

type Subjects = Awaited<ReturnType<typeof loadSubjects>>;

function aboutImagery({ region, sceneCount }: Subjects, selected: boolean): string[] {
  const named = region ? ` in ${region.name}` : "";
  const where = selected ? " here" : named;
  const overTime = [`Where did vegetation decrease${where}?`, `Plot NDVI over time${where}`];
  return sceneCount ? [...(sceneCount > 1 ? overTime : []), `Show the land cover${where}`] : [];
}

function aboutPlots({ plot }: Subjects, selected: boolean): string[] {
  const name = selected ? "this plot" : plot?.name;
  return name ? [`What has been sprayed on ${name}?`, `How much was spent on ${name}?`] : [];
}

function aboutMarkets({ belief }: Subjects): string[] {
  return belief ? [`What do we know about ${belief.subject}?`] : [];
}

/** Questions about what this user really has, and the first step where they have nothing. */
export function Welcome({ onAsk }: { onAsk: (text: string) => void }) {
  const subjects = useLoad(loadSubjects, [sceneChanges.value, regionChanges.value]);
  const [onRegion, onPlot] = [!!selectedRegion.value, !!selectedPlot.value];
  return (
    <div class="talk-welcome">
      <div>
        <h2>What would you like to know?</h2>
        <p class="muted">Ask in your own words. Every figure comes with its evidence.</p>
      </div>
      <Loaded of={subjects}>
        {(found) => (
          <>
            <Examples
              icon={Satellite}
              title="Imagery"
              of={aboutImagery(found, onRegion)}
              onAsk={onAsk}
            >
              Drop satellite or drone scenes anywhere on this page. Then draw a region on the map,
              or drop its file.
            </Examples>
            <Examples icon={LandPlot} title="Plots" of={aboutPlots(found, onPlot)} onAsk={onAsk}>
              <a href={href("plots")}>Add a plot</a>, and check a spray against its record before
              anyone buys it.
            </Examples>
            <Examples icon={ChartLine} title="Markets" of={aboutMarkets(found)} onAsk={onAsk}>
              Ask for the outlook of any crop, and it is researched from sources that you can read.
              What is concluded is kept under <a href={href("markets")}>Markets</a>.
            </Examples>
          </>
        )}
      </Loaded>
    </div>
  );
}

interface Props {
  icon: LucideIcon;
  title: string;
  of: string[];
  onAsk: (text: string) => void;
  /** What to do if there is nothing to ask about yet. */
  children: ComponentChildren;
}

const Examples = (props: Props) => (
  <div class="talk-examples">
    <h3>
      <props.icon size={16} />
      {props.title}
    </h3>
    {props.of.map((text) => (
      <button key={text} type="button" onClick={() => props.onAsk(text)}>
        {text}
      </button>
    ))}
    {props.of.length === 0 && <p class="muted">{props.children}</p>}
  </div>
);
