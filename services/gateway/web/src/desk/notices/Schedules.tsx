import { Plus } from "lucide-preact";
import { all, api } from "../../api/client";
import { FormDialog } from "../../ui/Dialog";
import { day, sentenceCase } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { useLoad } from "../../ui/useLoad";
import { Choice, TopicField } from "../parts/Field";
import { numberOf, textOf } from "../parts/forms";
import { Section } from "../parts/Layout";
import { Opens, Removal } from "../parts/Opens";
import { counted } from "../parts/wording";

const BEATS: Record<string, string> = { 24: "Every day", 168: "Every week" };

export function Schedules() {
  const schedules = useLoad(() => all((query) => api.GET("/v1/schedules", { params: { query } })));
  async function save(fields: FormData) {
    const body = { topic: textOf(fields, "topic") ?? "", every_hours: numberOf(fields, "hours") };
    await api.POST("/v1/schedules", { body });
    schedules.reload();
  }
  const stop = (schedule_id: string) =>
    api
      .DELETE("/v1/schedules/{schedule_id}", { params: { path: { schedule_id } } })
      .then(schedules.reload);

  const form = (close: () => void) => (
    <FormDialog title="Add recurring research" verb="Start" onSubmit={save} onClose={close}>
      <TopicField />
      <Choice label="How often" name="hours" options={BEATS} />
    </FormDialog>
  );
  const add = (
    <Opens class="quiet" label="Add recurring research" dialog={form}>
      <Plus size={16} /> Add
    </Opens>
  );
  return (
    <Section title="Recurring research" aside={add}>
      <Loaded of={schedules}>
        {(found) =>
          found.length ? (
            <ul class="part-list">
              {found.map(({ id, topic, every_hours, due_at }) => (
                <li key={id} class="row">
                  <div>
                    <strong>{sentenceCase(topic)}</strong>
                    <p class="muted small">
                      {BEATS[every_hours] ?? `Every ${counted(every_hours, "hour")}`}, next on{" "}
                      {day(due_at)}
                    </p>
                  </div>
                  <Removal
                    verb="Stop"
                    what={`researching ${topic}`}
                    warning="Its runs and notices stay."
                    act={() => stop(id)}
                  />
                </li>
              ))}
            </ul>
          ) : (
            <p class="muted">None. It tells you only when a belief is new or has turned.</p>
          )
        }
      </Loaded>
    </Section>
  );
}
