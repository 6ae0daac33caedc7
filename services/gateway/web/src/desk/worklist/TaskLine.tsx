import { Phone } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, type Schema } from "../../api/client";
import { day } from "../../ui/format";
import { href } from "../../ui/route";
import { Answers, DEEDS, OUTCOMES, reportOutcome } from "../plots/Answers";

type Task = Schema<"WorklistTask">;

const BADGES = {
  overdue: (task: Task) => <span class="badge warn">Due {day(task.due_on ?? task.day)}</span>,
  failed: () => <span class="badge bad">Failed</span>,
  unknown_product: () => <span class="badge info">Unknown product</span>,
};

export function TaskLine({ task }: { task: Task }) {
  return (
    <li class="worklist-task">
      <div>
        <strong>{task.owner}</strong>
        <div class="small">
          {task.phone ? (
            <a href={`tel:${task.phone}`} aria-label={`Call ${task.owner}, ${task.phone}`}>
              <Phone size={13} /> {task.phone}
            </a>
          ) : (
            <span class="muted">No phone</span>
          )}
        </div>
      </div>
      <div>
        {task.product ?? "Advice"} for {task.target}
        <div class="muted small">
          <a href={href("plots", task.plot_id)}>{task.plot}</a> ·{" "}
          {task.check_id ? "asked" : "sprayed"} {day(task.day)}
        </div>
      </div>
      <div class="row">{task.needs.map((need) => BADGES[need](task))}</div>
      <div>
        <NextStep task={task} />
      </div>
    </li>
  );
}

function NextStep({ task }: { task: Task }) {
  const { plot_id, check_id } = task;
  const [did, setDid] = useState<keyof typeof DEEDS>();
  const [outcome, setOutcome] = useState<keyof typeof OUTCOMES>();
  if (check_id) {
    const params = { path: { plot_id, check_id } };
    return (
      <Answers
        question={`What was done about ${task.target} on ${task.plot}?`}
        options={DEEDS}
        given={did}
        save={(did) =>
          api
            .PUT("/v1/plots/{plot_id}/advice/{check_id}", { params, body: { did } })
            .then(() => setDid(did))
        }
      />
    );
  }
  if (task.needs.includes("overdue")) {
    return (
      <Answers
        question={`Did ${task.product} work on ${task.plot}?`}
        options={OUTCOMES}
        given={outcome}
        save={(outcome) => reportOutcome(task.id, { outcome }).then(() => setOutcome(outcome))}
      />
    );
  }
  return (
    <a class="small" href={href("plots", plot_id)}>
      {task.needs.includes("unknown_product") ? "Correct its name" : "Find what to use instead"}
    </a>
  );
}
