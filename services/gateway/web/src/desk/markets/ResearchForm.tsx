import { api, body, type Schema } from "../../api/client";
import { FormDialog } from "../../ui/Dialog";
import { go } from "../../ui/route";
import { Choice, Field, TopicField } from "../parts/Field";
import { textOf, today, useOnce } from "../parts/forms";

type Request = Schema<"NewResearch">;

const BUDGETS = { low: "Quick", mid: "Thorough", high: "Deep" };
const SIDES = { "": "Buyers and sellers", buyer: "A buyer", seller: "A seller" };

export function ResearchForm({ topic, onClose }: { topic?: string; onClose: () => void }) {
  const once = useOnce();
  async function start(fields: FormData) {
    const request = once({
      topic: textOf(fields, "topic") ?? "",
      as_of: textOf(fields, "as_of"),
      budget: textOf(fields, "budget") as Request["budget"],
      side: textOf(fields, "side") as Request["side"],
      stored_only: fields.has("stored_only"),
    });
    const params = { header: { ...request.params.header, prefer: "wait=0" } };
    const run = await body(api.POST("/v1/research", { ...request, params }));
    go("markets", "run", run.id);
  }
  return (
    <FormDialog title="Research a topic" verb="Research" onSubmit={start} onClose={onClose}>
      <TopicField topic={topic} />
      <div class="part-fields">
        <Choice label="Depth" name="budget" options={BUDGETS} />
        <Choice label="Advice for" name="side" options={SIDES} />
      </div>
      <Field label="As of an earlier day" name="as_of" type="date" max={today()} />
      <label class="part-check">
        <input type="checkbox" name="stored_only" />
        Use only stored sources, and send the topic to no search engine
      </label>
    </FormDialog>
  );
}
