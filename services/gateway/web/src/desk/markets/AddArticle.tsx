import { Newspaper } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, body } from "../../api/client";
import { FormDialog } from "../../ui/Dialog";
import { toast } from "../../ui/Toasts";
import { Field } from "../parts/Field";
import { multipart, textOf } from "../parts/forms";
import { Opens } from "../parts/Opens";
import { counted } from "../parts/wording";

const WAYS = { text: "Paste its text", url: "Fetch a link", file: "Upload a document" };

export const AddArticle = ({ onSaved }: { onSaved?: () => void }) => (
  <Opens dialog={(close) => <ArticleForm onSaved={onSaved} onClose={close} />}>
    <Newspaper size={17} /> Add an article
  </Opens>
);

function ArticleForm({ onSaved, onClose }: { onSaved?: () => void; onClose: () => void }) {
  const [way, setWay] = useState("text");
  async function save(fields: FormData) {
    fields.delete("way");
    const written = Object.fromEntries(
      [...fields.keys()].map((name) => [name, textOf(fields, name)]),
    );
    const { signals } = await body(
      api.POST("/v1/sources", { body: way === "file" ? multipart(fields) : written }),
    );
    toast(`Added, with ${counted(signals.length, "signal")}. The next research will weigh it.`);
    onSaved?.();
  }
  const own = way === "text" ? undefined : "Its own";
  return (
    <FormDialog
      title="Add an article"
      class="part-wide"
      verb="Add"
      onSubmit={save}
      onClose={onClose}
    >
      <div class="row markets-ways" role="radiogroup" aria-label="How to add it">
        {Object.entries(WAYS).map(([value, label]) => (
          <label key={value} class="part-check">
            <input type="radio" name="way" checked={value === way} onChange={() => setWay(value)} />
            {label}
          </label>
        ))}
      </div>
      <Field label="Title" name="title" autofocus placeholder={own} />
      {way === "text" && (
        <label>
          Text
          <textarea name="text" rows={7} required />
        </label>
      )}
      {way === "url" && (
        <Field label="Link" name="url" type="url" required placeholder="https://" />
      )}
      {way === "file" && <Field label="Document" name="file" type="file" required />}
      <div class="part-fields">
        <Field label="Published on" name="published_on" type="date" required={way === "text"} />
        <Field label="Publisher" name="publisher" placeholder={own} />
      </div>
    </FormDialog>
  );
}
