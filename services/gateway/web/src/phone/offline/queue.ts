/** The stored writes, and the sending of them. The service worker shares it, so it has no DOM. */
import { createStore, del, delMany, get, promisifyRequest, set, update, values } from "idb-keyval";
import { Problem, send } from "../../api/client";

export interface Write {
  /** What the user calls it, in their language. */
  label: string;
  method: "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  json?: unknown;
  form?: FormData;
}

export interface Queued extends Omit<Write, "form"> {
  /** Its Idempotency-Key, for life. */
  key: string;
  userId: string;
  madeAt: number;
  /** Unlike `madeAt`, it never goes back with the phone's clock. */
  place: number;
  fields?: [string, FormDataEntryValue][];
  /** How often the server has failed on it. */
  faults: number;
  refusal?: { status: number; detail: string };
}

/** What every tab hears when the queue changes. */
export type News =
  | { kind: "changed" }
  | { kind: "sent"; key: string; result: unknown }
  | { kind: "refused"; key: string; status: number; detail: string };

export const CHANNEL = "outbox";
export const MOST_QUEUED = 500;
/** After so many, an item no longer holds up writes to other paths. */
export const MOST_FAULTS = 5;
const ANSWER_MS = 45_000;
const SLOWEST_BYTES_A_MS = 4;
const WORTH_REPEATING = [401, 408, 425, 429];

const SENT_REMEMBERED = 50;

const store = createStore("outbox", "writes");

/** What a user has read, by their id and a key. It goes whenever their sign-in ends. */
export const copies = createStore("kept", "copies");

type Sent = Pick<Write, "path" | "json"> & { at: number };

export async function queueOf(userId: string): Promise<Queued[]> {
  const everyones = await values<Queued>(store);
  return everyones.filter((item) => item.userId === userId).sort((a, b) => a.place - b.place);
}

/** The latest writes that a copy made at `time` cannot know of. */
export async function sentSince(userId: string, time: number): Promise<Sent[]> {
  const sent = await get<Sent[]>([userId, "sent"], copies);
  return sent?.filter((write) => write.at >= time) ?? [];
}

export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export async function enqueue(userId: string, write: Write, key = newKey()): Promise<void> {
  const earlier = await queueOf(userId);
  if (earlier.length >= MOST_QUEUED) {
    throw new Problem(507, `This phone already holds ${MOST_QUEUED} unsent records.`);
  }
  const { form, ...rest } = write;
  const place = (earlier.at(-1)?.place ?? 0) + 1;
  const fields = form && [...form];
  await set(key, { ...rest, key, userId, madeAt: Date.now(), place, fields, faults: 0 }, store);
  tell({ kind: "changed" });
}

export async function discard(key: string): Promise<void> {
  await del(key, store);
  tell({ kind: "changed" });
}

export async function discardAll(userId: string): Promise<void> {
  const keys = (await queueOf(userId)).map((item) => item.key);
  await delMany(keys, store);
  tell({ kind: "changed" });
}

/** The user insists, so it counts as made now. */
export async function reopen(key: string): Promise<void> {
  await amend(key, { refusal: undefined, faults: 0, madeAt: Date.now() });
  tell({ kind: "changed" });
}

/** Sends what waits, oldest first, and says whether nothing is left waiting. */
export async function flush(userId: string): Promise<boolean> {
  // Plain HTTP has no locks. The keys still keep two tabs from doing anything twice.
  if (!navigator.locks) return sendInOrder(userId);
  return await navigator.locks.request(CHANNEL, () => sendInOrder(userId));
}

async function sendInOrder(userId: string): Promise<boolean> {
  const heldPaths = new Set<string>();
  for (;;) {
    // Read afresh each time, as the user may discard or sign out meanwhile.
    const item = (await queueOf(userId)).find((one) => !one.refusal && !heldPaths.has(one.path));
    if (!item) return heldPaths.size === 0;
    const { key } = item;
    try {
      const result = await deliver(item);
      await strikeOff(item);
      tell({ kind: "sent", key, result });
    } catch (error) {
      if (!(error instanceof Problem) || WORTH_REPEATING.includes(error.status)) return false;
      if (error.status < 500) {
        const refusal = { status: error.status, detail: error.message };
        await amend(key, { refusal });
        tell({ kind: "refused", key, ...refusal });
        continue;
      }
      await amend(key, { faults: item.faults + 1 });
      if (item.faults + 1 < MOST_FAULTS) return false;
      heldPaths.add(item.path);
    }
  }
}

async function deliver(item: Queued): Promise<unknown> {
  const headers = new Headers({
    "Idempotency-Key": item.key,
    // The cookie may be another user's by now.
    "Fieldnote-User": item.userId,
    // An age is right even on a phone whose clock is not.
    "Fieldnote-Age": String(Math.max(0, Math.round((Date.now() - item.madeAt) / 1000))),
  });
  let body: BodyInit | undefined;
  let bytes = 0;
  if (item.fields) {
    body = new FormData();
    for (const [name, value] of item.fields) {
      body.append(name, value);
      bytes += typeof value === "string" ? value.length : value.size;
    }
  } else if (item.json !== undefined) {
    body = JSON.stringify(item.json);
    headers.set("Content-Type", "application/json");
  }
  const signal = AbortSignal.timeout(Math.ceil(ANSWER_MS + bytes / SLOWEST_BYTES_A_MS));
  const url = new URL(item.path, location.origin);
  try {
    const response = await send(new Request(url, { method: item.method, headers, body, signal }));
    return response.status === 204 ? undefined : await response.json();
  } catch (error) {
    // A removal whose reply was lost finds nothing left to remove.
    if (item.method === "DELETE" && error instanceof Problem && error.status === 404) return;
    throw error;
  }
}

async function strikeOff({ key, userId, path, json }: Queued): Promise<void> {
  const latest = (sent: Sent[] = []) =>
    [...sent, { path, json, at: Date.now() }].slice(-SENT_REMEMBERED);
  await update([userId, "sent"], latest, copies).catch(() => {});
  await del(key, store);
}

/** An item that was discarded meanwhile stays so. */
async function amend(key: string, changes: Partial<Queued>): Promise<void> {
  await store("readwrite", async (writes) => {
    const item = await promisifyRequest<Queued | undefined>(writes.get(key));
    if (item) writes.put({ ...item, ...changes }, key);
    return promisifyRequest(writes.transaction);
  });
}

function tell(news: News): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(news);
  channel.close();
}
