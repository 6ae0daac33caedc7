import { api, body, type Schema } from "../../api/client";
import { Dialog } from "../../ui/Dialog";
import { day, number } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { go } from "../../ui/route";
import { useLoad } from "../../ui/useLoad";
import { Figure } from "../parts/Layout";
import { counted } from "../parts/wording";
import { OutlineMap, shapesOf } from "../plots/Outline";
import { PlotTable } from "../plots/PlotTable";

export function FailingPlots({
  failure,
  onClose,
}: {
  failure: Schema<"GroupFailure">;
  onClose: () => void;
}) {
  const plots = useLoad(() =>
    body(api.GET("/v1/plots", { params: { query: { id: failure.plot_ids } } })),
  );
  return (
    <Dialog
      class="part-wide"
      title={`${failure.group} against ${failure.pest} in ${failure.village}`}
      onClose={onClose}
    >
      <div class="stack">
        <div class="part-figures">
          <Figure
            label="Failed sprays"
            value={number(failure.failures)}
            note={failure.actives.join(", ")}
            tone="bad"
          />
          <Figure
            label="Farmers"
            value={number(failure.owners)}
            note={`on ${counted(failure.plots, "plot")}`}
          />
          <Figure
            label="Worked since"
            value={number(failure.worked)}
            note="sprays of this group alone"
          />
        </div>
        <p class={`part-note ${failure.widespread_since ? "bad" : "warn"}`}>
          First on {day(failure.since)}, and last on {day(failure.latest)}.
          {failure.widespread_since && ` Widespread since ${day(failure.widespread_since)}.`}
        </p>
        <Loaded of={plots}>
          {({ items }) => (
            <>
              <PlotTable plots={items} />
              {items.length < failure.plots && (
                <p class="muted small">These are the {items.length} that failed last.</p>
              )}
              {items.some(({ geometry }) => geometry) && (
                <div class="part-map">
                  <OutlineMap features={shapesOf(items)} onPick={(id) => go("plots", id)} />
                </div>
              )}
            </>
          )}
        </Loaded>
      </div>
    </Dialog>
  );
}
