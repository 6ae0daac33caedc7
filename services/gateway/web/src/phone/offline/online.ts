import { signal } from "@preact/signals";
import { Unreachable } from "../../api/client";

const SUSPECT_AFTER_MS = 2000;
const PROBE_MS = 5000;

/** Whether the server answered when last tried. A phone shows bars on many a dead network. */
export const online = signal(navigator.onLine);

let probing: Promise<boolean> | undefined;

/** Asks the server whether it is there, and sets `online`. */
export function probe(): Promise<boolean> {
  probing ??= fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) })
    .then(
      (response) => response.ok,
      () => false,
    )
    .then((answered) => {
      probing = undefined;
      online.value = answered;
      return answered;
    });
  return probing;
}

/** Waits for a call as long as the server shows life, and then throws `Unreachable`. */
export async function reached<T>(call: Promise<T>): Promise<T> {
  let ended = false;
  const watch = async () => {
    if (!online.peek()) probe();
    do await pause(SUSPECT_AFTER_MS);
    while (!ended && online.peek() && (await probe()));
    throw new Unreachable();
  };
  try {
    return await Promise.race([call, watch()]);
  } catch (error) {
    if (error instanceof Unreachable) probe();
    throw error;
  } finally {
    ended = true;
  }
}

export const pause = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));
