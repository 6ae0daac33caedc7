import { api, body } from "../../api/client";
import { day, rupees, sentenceCase } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { Few, Figure, Section } from "../parts/Layout";
import { type PlotRecord, useRecord } from "./record";

const TONES = { spent: "", wasted: "bad", saved: "good" };

export function Ledger({ record }: { record: PlotRecord }) {
  const ledger = useRecord(record, (plot_id) =>
    body(api.GET("/v1/plots/{plot_id}/ledger", { params: { path: { plot_id } } })),
  );
  return (
    <Section title="Ledger">
      <Loaded of={ledger}>
        {({ spent, wasted, saved, provisional, bought, entries, next }) => (
          <>
            <div class="part-figures">
              <Figure label="Spent" value={rupees(spent)} note="on all sprays" />
              <Figure
                label="Wasted"
                value={rupees(wasted)}
                note="on failed ones"
                tone={wasted ? "bad" : undefined}
              />
              <Figure
                label="Saved"
                value={rupees(saved)}
                note={provisional ? `${rupees(provisional)} unconfirmed` : "by blocked ones"}
                tone={saved ? "good" : undefined}
              />
              {bought > 0 && (
                <Figure label="Bought" value={rupees(bought)} note="and not yet sprayed" />
              )}
            </div>
            <Few of={entries} count={3}>
              {(some) => (
                <ul class="part-list small">
                  {some.map((entry) => (
                    <li key={entry} class="row">
                      <div>
                        {entry.product} <span class="muted">· {day(entry.day)}</span>
                      </div>
                      <span class={`badge ${TONES[entry.kind]}`}>
                        {sentenceCase(entry.kind)} {rupees(entry.amount)}
                      </span>
                    </li>
                  ))}
                </ul>
              )}
            </Few>
            {next && <p class="muted small">The totals also count older entries than these.</p>}
          </>
        )}
      </Loaded>
    </Section>
  );
}
