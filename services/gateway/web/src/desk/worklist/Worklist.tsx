import { CircleCheckBig, TriangleAlert } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, body, type Schema } from "../../api/client";
import { day } from "../../ui/format";
import { Empty, Failure, Loaded } from "../../ui/Loaded";
import { href } from "../../ui/route";
import { useLoad } from "../../ui/useLoad";
import { Page } from "../Page";
import { Filter } from "../parts/Field";
import { Few, More, Section } from "../parts/Layout";
import { usePages } from "../parts/usePages";
import { VillageFilter, villageId } from "../parts/villages";
import { counted } from "../parts/wording";
import { TaskLine } from "./TaskLine";
import { VoiceNotes } from "./VoiceNotes";
import "./worklist.css";

type Task = Schema<"WorklistTask">;

const NEEDS = {
  "": "Everything",
  overdue: "Follow-ups to ask",
  failed: "Recent failures",
  unknown_product: "Unknown products",
};

export default function Worklist() {
  const [need, setNeed] = useState<Task["needs"][number]>();
  const village_id = villageId.value;
  const tasks = usePages(
    (cursor) =>
      api.GET("/v1/worklist", { params: { query: { village_id, need, cursor, limit: 300 } } }),
    [village_id, need],
  );
  const alerts = useLoad(async () => {
    const query = { village_id, limit: 200 };
    const { items } = await body(api.GET("/v1/failures", { params: { query } }));
    return items.filter((failure) => failure.widespread_since);
  }, [village_id]);
  function reload() {
    tasks.reload();
    alerts.reload();
  }

  const filters = (
    <>
      <Filter
        label="Show"
        options={NEEDS}
        chosen={need}
        onChoose={(chosen) => setNeed((chosen || undefined) as typeof need)}
      />
      <VillageFilter />
    </>
  );
  return (
    <Page title="Worklist" about="Whom to call or visit, village by village." actions={filters}>
      <VoiceNotes villageId={village_id} />
      <Loaded of={{ ...tasks, reload }}>
        {(found) => (
          <>
            <Failure error={alerts.error} retry={alerts.reload} />
            <Rounds tasks={found} alerts={need ? [] : (alerts.data ?? [])} />
          </>
        )}
      </Loaded>
      <More of={tasks} />
    </Page>
  );
}

function Rounds({ tasks, alerts }: { tasks: Task[]; alerts: Schema<"GroupFailure">[] }) {
  const villages = [...new Set([...tasks, ...alerts].map(({ village }) => village))];
  if (!villages.length) {
    return (
      <div class="card">
        <Empty icon={CircleCheckBig} title="No follow-up or failure needs you">
          Unanswered follow-ups, failed sprays and unknown products will appear here.
        </Empty>
      </div>
    );
  }
  const isOverdue = (task: Task) => Number(task.needs.includes("overdue"));
  return villages
    .sort((a, b) => a.localeCompare(b))
    .map((village) => {
      const own = tasks.filter((task) => task.village === village);
      own.sort((a, b) => isOverdue(b) - isOverdue(a) || a.day.localeCompare(b.day));
      return (
        <Section
          key={village}
          title={village}
          aside={<span class="muted small">{counted(own.length, "task")}</span>}
        >
          {alerts
            .filter((alert) => alert.village === village)
            .map((alert) => (
              <Alert key={alert} of={alert} />
            ))}
          <Few of={own} count={12}>
            {(some) => (
              <ul class="part-list">
                {some.map((task) => (
                  <TaskLine key={task.id} task={task} />
                ))}
              </ul>
            )}
          </Few>
        </Section>
      );
    });
}

function Alert({ of: failure }: { of: Schema<"GroupFailure"> }) {
  return (
    <p class="part-note bad worklist-alert">
      <TriangleAlert size={18} />
      <span>
        <strong>
          {failure.group} is failing against {failure.pest}
        </strong>{" "}
        for {counted(failure.owners, "farmer")}, since {day(failure.since)} (
        {failure.actives.join(", ")}).
      </span>
      <a href={href("villages")} onClick={() => (villageId.value = failure.village_id)}>
        See the village
      </a>
    </p>
  );
}
