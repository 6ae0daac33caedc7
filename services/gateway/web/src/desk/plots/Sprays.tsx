import { SprayCan } from "lucide-preact";
import { useState } from "preact/hooks";
import { all, api, type Schema } from "../../api/client";
import { day, rupees } from "../../ui/format";
import { Empty, Loaded } from "../../ui/Loaded";
import { Few, Section, Table } from "../parts/Layout";
import { Opens, Removal } from "../parts/Opens";
import { Answers, OUTCOMES, reportOutcome } from "./Answers";
import { type PlotRecord, useRecord } from "./record";
import { CorrectSpray } from "./SprayForm";

export function Sprays({ record }: { record: PlotRecord }) {
  const sprays = useRecord(record, async (plot_id) => {
    const found = await all((page) =>
      api.GET("/v1/treatments", { params: { query: { ...page, plot_id } } }),
    );
    return found.reverse().sort((a, b) => b.applied_on.localeCompare(a.applied_on));
  });
  return (
    <Section title="Sprays">
      <Loaded of={sprays}>
        {(found) =>
          found.length ? (
            <Few of={found} count={10}>
              {(some) => (
                <Table heads={["Date", "Product", "Pest", "Cost>", "Outcome", "(Corrections)"]}>
                  {some.map((spray) => (
                    <Row key={spray.id} spray={spray} onChanged={record.changed} />
                  ))}
                </Table>
              )}
            </Few>
          ) : (
            <Empty icon={SprayCan} title="No sprays on record">
              Log past sprays too: the guard knows only what is recorded here.
            </Empty>
          )
        }
      </Loaded>
    </Section>
  );
}

function Row({ spray, onChanged }: { spray: Schema<"PublicTreatment">; onChanged: () => void }) {
  const name = `${spray.product} of ${day(spray.applied_on)}`;
  const params = { path: { treatment_id: spray.id } };
  const outcome = spray.outcome && OUTCOMES[spray.outcome];
  const [wasOpen] = useState(!outcome);
  return (
    <tr>
      <td>
        <time>{day(spray.applied_on)}</time>
      </td>
      <th scope="row">
        {spray.product}
        <div class="muted small">
          {[
            ...spray.groups,
            ...spray.unknown.map((part) => `“${part}” is not in the catalogue`),
          ].join(", ")}
        </div>
      </th>
      <td>{spray.target}</td>
      <td class="figure">{spray.cost === null ? "–" : rupees(spray.cost)}</td>
      <td>
        {outcome && !wasOpen ? (
          <span class={`badge ${outcome.tone}`}>{outcome.label}</span>
        ) : (
          <Answers
            question={`Did ${name} work?`}
            options={OUTCOMES}
            given={spray.outcome}
            save={(outcome) => reportOutcome(spray.id, { outcome }).then(onChanged)}
          />
        )}
        <div class="muted small">
          {spray.ask_on
            ? `Follow-up due on ${day(spray.ask_on)}`
            : spray.cause_said && `Cause: ${spray.cause_said}`}
        </div>
      </td>
      <td class="figure">
        <Opens
          class="quiet"
          label={`Correct ${name}`}
          dialog={(close) => <CorrectSpray spray={spray} onSaved={onChanged} onClose={close} />}
        >
          Correct
        </Opens>
        <Removal
          verb="Withdraw"
          what={name}
          warning="This is for a spray that was entered by mistake. The guard and the ledger will no longer count it."
          act={() => api.DELETE("/v1/treatments/{treatment_id}", { params }).then(onChanged)}
        />
      </td>
    </tr>
  );
}
