/** Keeps what this phone holds in step with the network, and with who is signed in. */
import { effect } from "@preact/signals";
import { session } from "../../session/session";
import { forgetCopies, forgetOthersCopies } from "./kept";
import { online, probe } from "./online";
import { queued, readQueue, sync } from "./outbox";
import { discardAll } from "./queue";

export { unsentCount } from "./outbox";

const RETRY_MS = 15_000;

export function watchDevice(): void {
  effect(() => {
    const user = session.value;
    queued.value = [];
    if (user) forgetOthersCopies(user.id).then(readQueue);
  });
  effect(() => {
    if (session.value && online.value) sync();
  });
  addEventListener("offline", () => (online.value = false));
  addEventListener("online", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  setInterval(catchUp, RETRY_MS);
}

function catchUp(): void {
  if (!online.peek()) probe();
  else if (queued.peek().some((item) => !item.refusal)) sync();
}

/** For a sign-out, while the user is still known. An ended sign-in keeps their queue instead. */
export async function forgetDevice(): Promise<void> {
  const user = session.peek();
  await Promise.all([forgetCopies(), user && discardAll(user.id)]);
}
