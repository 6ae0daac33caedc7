/** The last known copy of what the user has read. */
import { del, delMany, get, keys, set } from "idb-keyval";
import { isFinal } from "../../api/client";
import { session } from "../../session/session";
import { online, pause, probe, reached } from "./online";
import { copies } from "./queue";

export interface Kept<T> {
  value: T;
  /** When the server was asked for it, in ISO 8601. */
  at: string;
  stale: boolean;
}

type Copy<T> = Omit<Kept<T>, "stale">;

const GLANCE_MS = 300;

/** What `load` gives or, while the server is away or failing, what it last gave this user. */
export async function kept<T>(key: string, load: () => Promise<T>): Promise<Kept<T>> {
  const userId = session.peek()?.id ?? "";
  const known = online.peek() ? undefined : await copyOf<T>(key);
  // Known to be offline, no screen waits for a network that hangs, unless it has just come back.
  if (known && !(await Promise.race([probe(), pause(GLANCE_MS)]))) return known;
  try {
    return { ...(await reached(fetchAndKeep(userId, key, load))), stale: false };
  } catch (error) {
    if (isFinal(error)) {
      if (error.status !== 401) await del([userId, key], copies);
      throw error;
    }
    const copy = await copyOf<T>(key);
    if (copy) return copy;
    throw error;
  }
}

/** The last known copy, without asking the server. */
export async function copyOf<T>(key: string): Promise<Kept<T> | undefined> {
  const copy = await get<Copy<T>>([session.peek()?.id ?? "", key], copies).catch(() => undefined);
  return copy && { ...copy, stale: true };
}

export async function forgetCopies({ except }: { except?: string | null } = {}): Promise<void> {
  const others = (await keys<string[]>(copies)).filter(([owner]) => owner !== except);
  await delMany(others, copies);
}

async function fetchAndKeep<T>(userId: string, key: string, load: () => Promise<T>) {
  const copy = { at: new Date().toISOString(), value: await load() };
  online.value = true;
  // An answer that comes after a sign-out is not kept, and a full disk does not hide one.
  if (session.peek()?.id === userId) await set([userId, key], copy, copies).catch(() => {});
  return copy;
}
