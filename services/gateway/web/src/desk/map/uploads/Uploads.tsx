import { Check, CircleAlert, LandPlot, Satellite, X } from "lucide-preact";
import { Problem } from "../../../api/client";
import { number } from "../../../ui/format";
import { Failure } from "../../../ui/Loaded";
import {
  bytesOf,
  dismiss,
  fieldsNamed,
  isBusy,
  type Kind,
  remark,
  retry,
  type Upload,
  uploads,
} from "./queue";

const FIELDS: Record<Kind, { name: string; label: string; example: string }[]> = {
  scene: [
    { name: "acquired", label: "Date", example: "2024-06-30" },
    { name: "bands", label: "Bands", example: "red,green,blue,nir" },
  ],
  region: [
    { name: "name", label: "Name", example: "North Wood" },
    { name: "crs", label: "Coordinate system", example: "EPSG:32644" },
  ],
};
const MOST_NAMED = 16;

const fileName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

function listed(paths: string[], most: number): string {
  const named = paths.slice(0, most).map(fileName).join(", ");
  return paths.length > most ? `${named} and ${paths.length - most} more` : named;
}

export function Uploads() {
  const [every, said] = [uploads.value, remark.value];
  if (every.length === 0 && !said) return null;
  const added = every.filter(({ stage }) => stage.is === "added").length;
  const busy = every.some(isBusy);

  function close() {
    every.forEach(dismiss);
    remark.value = null;
  }
  return (
    <section class="uploads" aria-label="Uploads">
      <div class="row spread">
        <h2 aria-live="polite">
          {every.length ? `${added} of ${every.length} added` : "Nothing was added"}
        </h2>
        <button type="button" class="quiet" onClick={close}>
          {busy ? "Cancel the rest" : "Close"}
        </button>
      </div>
      {said && "error" in said && <Failure error={said.error} />}
      {said && "unused" in said && (
        <p class="muted" role="status">
          Neither a scene nor a region: {listed(said.unused, 3)}.
        </p>
      )}
      {every.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no control
        <ul tabIndex={0}>
          {every.map((upload) => (
            <Row key={upload.id} upload={upload} />
          ))}
        </ul>
      )}
    </section>
  );
}

function Row({ upload }: { upload: Upload }) {
  const { stage, kinds, files } = upload;
  const paths = files.map(([path]) => path);
  const label = stage.is === "added" ? stage.name : listed(paths, 1);
  const usual = kinds[0] === "scene" ? Satellite : LandPlot;
  const Icon = { added: Check, refused: CircleAlert, waiting: usual, sending: usual }[stage.is];
  // Once all is sent, the server goes on whatever the browser does.
  const isReading = stage.is === "sending" && stage.share === 1;
  const bytes = bytesOf(upload);
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${number(bytes / 1e6, 1)} MB`;

  return (
    <li class={`upload-${stage.is}`}>
      <Icon size={18} />
      <div>
        <strong title={listed(paths, MOST_NAMED)}>{label}</strong>
        {stage.is === "waiting" && <p class="muted">Waiting · {size}</p>}
        {stage.is === "sending" && (
          <>
            {isReading ? (
              <progress key="reading" aria-label={`Reading ${label}`} />
            ) : (
              <progress aria-label={`Sending ${label}`} value={stage.share} />
            )}
            <p class="muted">
              {isReading ? "Reading" : `${Math.floor(100 * stage.share)}% of ${size}`}
            </p>
          </>
        )}
        {stage.is === "added" && (
          <p class="muted">
            Added as a {kinds[0]}. {stage.assumptions.join(" ")}
          </p>
        )}
        {stage.is === "refused" && <Refusal upload={upload} error={stage.error} />}
      </div>
      {stage.is !== "added" && !isReading && (
        <button
          type="button"
          class="quiet"
          aria-label={`Cancel ${label}`}
          title="Cancel"
          onClick={() => dismiss(upload)}
        >
          <X size={16} />
        </button>
      )}
    </li>
  );
}

/** The cause, and what the files do not say. They are kept meanwhile. */
function Refusal({ upload, error }: { upload: Upload; error: Error }) {
  const fields = FIELDS[upload.kinds[0] as Kind];
  const named = fieldsNamed(error);
  const labelOf = (name: string) => fields.find((field) => field.name === name)?.label ?? name;
  const isInvalid = error instanceof Problem && error.status === 422;
  // A refusal of a region may be settled by its name without saying so in backticks.
  const asks = isInvalid && (named.length > 0 || upload.kinds[0] === "region");
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const given = Object.fromEntries(new FormData(event.currentTarget)) as Upload["fields"];
        retry(upload, { ...upload.fields, ...given });
      }}
    >
      <p role="alert">{error.message.replace(/`(.+?)`/g, (_, name) => `“${labelOf(name)}”`)}</p>
      {named.includes("bands") && upload.files.length > 1 && (
        <p class="muted">
          The files are in this order:{" "}
          {listed(
            upload.files.map(([path]) => path),
            MOST_NAMED,
          )}
          .
        </p>
      )}
      {asks &&
        fields.map(({ name, label, example }) => (
          <label key={name}>
            {named.includes(name) ? label : `${label} (optional)`}
            <input
              name={name}
              required={named.includes(name)}
              placeholder={example}
              defaultValue={upload.fields[name]}
              autocomplete="off"
              spellcheck={false}
            />
          </label>
        ))}
      {(asks || !isInvalid) && (
        <button type="submit" class="primary">
          Try again
        </button>
      )}
    </form>
  );
}
