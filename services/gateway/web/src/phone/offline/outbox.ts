/** Writes that are stored first, and reach the server once, whenever it can be reached. */
import { signal } from "@preact/signals";
import { Problem } from "../../api/client";
import { session } from "../../session/session";
import { online, probe, reached } from "./online";
import {
  CHANNEL,
  discard,
  enqueue,
  flush,
  type News,
  newKey,
  type Queued,
  queueOf,
  type Write,
} from "./queue";

export type Submitted<T> = { sent: true; result: T } | { sent: false };

/** The user's unsent writes, oldest first. Those that the server rejected have a `refusal`. */
export const queued = signal<Queued[]>([]);

/** Counts the writes that have arrived. A list that loads again when it changes stays current. */
export const synced = signal(0);

/** Throws `Problem` if the server refuses while the user waits, and then keeps nothing. */
export async function submit<T = unknown>(write: Write): Promise<Submitted<T>> {
  const userId = session.peek()?.id;
  if (!userId) throw new Problem(401, "Sign in first.");
  const key = newKey();
  const channel = new BroadcastChannel(CHANNEL);
  // Another tab, or the service worker, may be the one that sends it.
  const heard = new Promise<News>((resolve) => {
    channel.onmessage = ({ data }) => data.key === key && resolve(data);
  });
  try {
    await enqueue(userId, write, key);
    await readQueue();
    const tried = sync().then(async () => {
      const item = (await queueOf(userId)).find((one) => one.key === key);
      return item && !item.refusal ? undefined : heard;
    });
    const news = await reached(Promise.race([heard, tried])).catch(() => undefined);
    if (news?.kind === "sent") return { sent: true, result: news.result as T };
    if (news?.kind !== "refused") return { sent: false };
    await discard(key);
    throw new Problem(news.status, news.detail);
  } finally {
    channel.close();
  }
}

/** Sends what waits. What is left is handed to the service worker, in case the app closes. */
export async function sync(): Promise<void> {
  const userId = session.peek()?.id;
  if (!userId || (await flush(userId))) return;
  probe();
  navigator.serviceWorker?.controller?.postMessage({ unsentOf: userId });
}

export async function unsentCount(): Promise<number> {
  await readQueue();
  return queued.peek().length;
}

export async function readQueue(): Promise<void> {
  const userId = session.peek()?.id;
  const items = userId ? await queueOf(userId) : [];
  if (session.peek()?.id === userId) queued.value = items;
}

new BroadcastChannel(CHANNEL).onmessage = async ({ data }: MessageEvent<News>) => {
  await readQueue();
  if (data.kind !== "sent") return;
  online.value = true;
  synced.value++;
};
