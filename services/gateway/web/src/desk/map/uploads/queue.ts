/** Uploads, one at a time. They go on while the user is on another page. */

import { effect, signal } from "@preact/signals";
import { api, body, Problem, type Schema } from "../../../api/client";
import { regionChanges, sceneChanges, showRegion, showScene } from "../state";
import type { Files } from "./gathering";
import { post } from "./posting";

export type Kind = Schema<"FileGroup">["kinds"][number];

type Stage =
  | { is: "waiting" }
  | { is: "sending"; share: number }
  | { is: "added"; name: string; assumptions: string[] }
  | { is: "refused"; error: Error };

export interface Upload {
  id: number;
  /** What the files may be. The first is tried. */
  kinds: Kind[];
  files: [path: string, file: File][];
  fields: Record<string, string>;
  stage: Stage;
  cancellation: AbortController;
}

/** A larger archive is taken for a scene, and is not sent a second time as a region. */
const LARGEST_DOUBTED_BYTES = 2 ** 26;

export const uploads = signal<Upload[]>([]);
/** About the last drop as a whole. */
export const remark = signal<{ error: Error } | { unused: string[] } | null>(null);

let count = 0;
let sending = false;

export const isBusy = ({ stage }: Upload) => stage.is === "waiting" || stage.is === "sending";
export const bytesOf = ({ files }: Upload) => files.reduce((sum, [, file]) => sum + file.size, 0);
/** The server puts the name of a field that it needs in backticks. */
export const fieldsNamed = (error: Error): string[] =>
  error.message.match(/(?<=`)[a-z_]+(?=`)/g) ?? [];

export async function addFiles(gathering: Promise<Files>): Promise<void> {
  try {
    const files = await gathering;
    if (files.size === 0) return;
    const sorted = await body(api.POST("/v1/file-groups", { body: { names: [...files.keys()] } }));
    remark.value = sorted.unused.length ? { unused: sorted.unused } : null;
    const added = sorted.groups.map(
      ({ kinds, names }): Upload => ({
        id: ++count,
        kinds,
        files: names.map((name) => [name, files.get(name) as File]),
        fields: {},
        stage: { is: "waiting" },
        cancellation: new AbortController(),
      }),
    );
    uploads.value = [...uploads.value, ...added];
    sendAll();
  } catch (error) {
    remark.value = { error: error as Error };
  }
}

export function retry(upload: Upload, fields: Upload["fields"]): void {
  update(upload, { fields, stage: { is: "waiting" } });
  sendAll();
}

export function dismiss({ id, cancellation }: Upload): void {
  cancellation.abort();
  uploads.value = uploads.value.filter((each) => each.id !== id);
}

function update({ id }: Upload, change: Partial<Upload>): void {
  uploads.value = uploads.value.map((each) => (each.id === id ? { ...each, ...change } : each));
}

async function sendAll(): Promise<void> {
  if (sending) return;
  sending = true;
  const next = () => uploads.value.find(({ stage }) => stage.is === "waiting");
  for (let upload = next(); upload; upload = next()) update(upload, await outcomeOf(upload));
  sending = false;
}

async function outcomeOf(upload: Upload): Promise<Partial<Upload>> {
  try {
    const { name, assumptions } = await send(upload);
    return { stage: { is: "added", name, assumptions } };
  } catch (thrown) {
    const error = thrown as Error;
    const others = upload.kinds.slice(1);
    if (others.length && mayBeOtherKind(error) && bytesOf(upload) <= LARGEST_DOUBTED_BYTES) {
      const outcome = await outcomeOf({ ...upload, kinds: others });
      if (outcome.stage?.is !== "refused" || !mayBeOtherKind(outcome.stage.error)) {
        return { ...outcome, kinds: others };
      }
      error.message = `As a scene: ${error.message} As a region: ${outcome.stage.error.message}`;
    }
    return { stage: { is: "refused", error } };
  }
}

const mayBeOtherKind = (error: Error) =>
  error instanceof Problem && error.status === 422 && fieldsNamed(error).length === 0;

async function send(upload: Upload): Promise<{ name: string; assumptions: string[] }> {
  const form = new FormData();
  for (const [name, value] of Object.entries(upload.fields)) form.append(name, value);
  for (const [path, file] of upload.files) form.append("file", file, path);
  const report = (share: number) => update(upload, { stage: { is: "sending", share } });
  report(0);

  if (upload.kinds[0] === "scene") {
    const scene = await post<Schema<"PublicScene">>(
      "/v1/scenes",
      form,
      report,
      upload.cancellation.signal,
    );
    sceneChanges.value++;
    showScene(scene);
    return scene;
  }
  const region = await post<Schema<"AddedRegion">>(
    "/v1/regions",
    form,
    report,
    upload.cancellation.signal,
  );
  regionChanges.value++;
  showRegion(region);
  return region;
}

// Closing the tab would lose what has not been sent.
effect(() => {
  if (!uploads.value.some(isBusy)) return;
  const warn = (event: Event) => event.preventDefault();
  addEventListener("beforeunload", warn);
  return () => removeEventListener("beforeunload", warn);
});
