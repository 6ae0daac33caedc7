import type { Schema } from "../../api/client";
import { day, number, sentenceCase } from "../../ui/format";
import { Few, Figure, Section, Table } from "../parts/Layout";
import { counted, percent } from "../parts/wording";
import { Confidence, Move } from "./beliefs";

type Record = Schema<"PublicTrackRecord">;

export function Score({ record }: { record: Record }) {
  const { scored, right, no_change_right, accuracy, no_change_accuracy, pending } = record;
  if (!scored) {
    return (
      <p class="muted">
        No call is scored yet. Each is checked against the {record.horizon_days} days that follow
        it.
      </p>
    );
  }
  const byNews = record.calls.some(({ basis }) => basis === "signals");
  return (
    <>
      <div class="part-figures">
        <Figure
          label="Our calls"
          value={percent(accuracy ?? 0)}
          note={`${right} of ${scored} right`}
        />
        <Figure
          label="Always “no change”"
          value={percent(no_change_accuracy ?? 0)}
          note={`${no_change_right} of ${scored} right`}
        />
      </div>
      <p class="muted small">
        {byNews && "Calls without prices are scored by later news, which flatters them. "}
        {pending > 0 && `${counted(pending, "call")} cannot be scored yet. `}
        Confidence says how well a call is sourced, not how likely it is.
      </p>
    </>
  );
}

export function Calls({ record, topic }: { record: Record; topic: string }) {
  if (!record.calls.length) return null;
  const keys = new Set(record.calls.map(({ about }) => JSON.stringify(about)));
  return (
    <Section title={`Calls on ${topic}`}>
      <Few of={record.calls} count={6}>
        {(some) => (
          <Table heads={["Called on", "Call", "Confidence", "What followed", "Result"]}>
            {some.map(
              ({
                call_id,
                about,
                called_on,
                direction,
                confidence,
                outcome,
                move,
                right,
                decisions,
              }) => (
                <tr key={call_id}>
                  <th scope="row">
                    <time>{day(called_on)}</time>
                    <div class="muted small">
                      {keys.size > 1 &&
                        [sentenceCase(about.subject), about.place, about.period]
                          .filter(Boolean)
                          .join(", ")}
                      {decisions.map(({ id, note }) => (
                        <p key={id}>{note}</p>
                      ))}
                    </div>
                  </th>
                  <td>
                    <Move direction={direction} />
                  </td>
                  <td>
                    <Confidence of={confidence} />
                  </td>
                  <td>
                    {outcome && <Move direction={outcome} />}{" "}
                    <span class="muted small">
                      {!outcome
                        ? "Not known yet"
                        : move
                          ? `${move.percent > 0 ? "+" : ""}${number(move.percent)}% in ${counted(move.markets, "market")}`
                          : "by later news"}
                    </span>
                  </td>
                  <td>{right === null ? "Pending" : right ? "Right" : "Wrong"}</td>
                </tr>
              ),
            )}
          </Table>
        )}
      </Few>
    </Section>
  );
}
