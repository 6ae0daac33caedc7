/** Keeps what this phone holds in step with the network, and with who is signed in. */
import { computed, effect, untracked } from "@preact/signals";
import { session } from "../../session/session";
import { language } from "../../ui/language";
import { forgetPhotos, keptPhotos } from "../bills/photos";
import { keepEveryList } from "./blockList";
import { forgetCopies } from "./kept";
import { online, probe } from "./online";
import { queued, unsentCount as queuedCount, readQueue, sync, synced } from "./outbox";
import { reminded, subscribe, unsubscribe } from "./push";
import { discardAll } from "./queue";

const RETRY_MS = 15_000;
const SETTLE_MS = 300;
const LIST_AGE_MS = 3_600_000;

export function watchDevice(): void {
  const userId = computed(() => (session.value === null ? null : session.value?.id));
  const reachable = computed(() => (online.value ? userId.value : null));

  effect(() => {
    const id = userId.value;
    if (id === undefined) return;
    queued.value = [];
    readQueue();
    forgetCopies({ except: id });
    if (id && reminded.peek() !== id) unsubscribe().catch(ignore);
  });
  effect(() => {
    if (reachable.value) untracked(sync);
  });
  effect(() => {
    if (session.value?.role === "farmer" || queued.value.length) navigator.storage?.persist?.();
  });
  // Each of these two reads the signals upon which it should run again.
  effect(() => {
    const [id] = [reachable.value, language.value];
    if (id && id === reminded.peek()) subscribe(id).catch(ignore);
  });
  effect(() => {
    const [id] = [reachable.value, language.value, synced.value];
    if (!id || session.peek()?.role !== "farmer") return;
    let timer = setTimeout(function keep() {
      keepEveryList().catch(ignore);
      timer = setTimeout(keep, LIST_AGE_MS);
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  });

  addEventListener("offline", () => (online.value = false));
  addEventListener("online", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  setInterval(catchUp, RETRY_MS);
  addEventListener("load", () => navigator.serviceWorker?.register("/sw.js").catch(ignore));
}

export const unsentCount = async () => (await queuedCount()) + (await keptPhotos()).length;

/** For a sign-out. A sign-in that expires or is revoked keeps its queue instead. */
export async function forgetDevice(): Promise<void> {
  const userId = session.peek()?.id;
  await Promise.all([
    forgetCopies(),
    forgetPhotos(),
    userId && discardAll(userId),
    unsubscribe().catch(ignore),
  ]);
}

function catchUp(): void {
  if (!online.peek()) probe();
  else if (queued.peek().some((item) => !item.refusal)) sync();
}

/** What is done unasked is tried again later, and bothers nobody. */
function ignore(): void {}
