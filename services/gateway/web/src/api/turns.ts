import { api, body, type Schema } from "./client";

export type Turn = Schema<"Turn">;
export type Question = Schema<"NewTurn">;

/** `stage` is the type of an event that just happened, or what a job is doing. */
export interface Progress {
  stage: string;
  fraction: number | null;
}

interface Following {
  onProgress?: (progress: Progress) => void;
  /** Stops listening. The turn itself goes on. */
  signal?: AbortSignal;
}

interface Asking extends Following {
  /** Give the same one again after a failure, and the question is not asked twice. */
  key?: string;
  onPending?: (turn: Turn) => void;
}

const RECONNECT_MS = 1000;

/** `crypto.randomUUID` is missing over plain HTTP. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const pathOf = (id: string) => ({ params: { path: { inquiry_id: id } } });

/** The turn as soon as it is accepted, which is mostly before it is answered. */
export async function post(conversationId: string, question: Question, key: string): Promise<Turn> {
  const accepted = await body(
    api.POST("/v1/conversations/{conversation_id}/turns", {
      params: {
        path: { conversation_id: conversationId },
        header: { prefer: "wait=0", "idempotency-key": key },
      },
      body: question,
    }),
  );
  // While the database is away, the server can say little more than the turn's id.
  const known = { conversation_id: conversationId, question: question.text };
  return Object.assign({ ...known, options: [], evidence: [] }, accepted as Turn);
}

/** The turn once it has ended. A broken stream is opened again while the server still answers. */
export async function follow(id: string, following: Following = {}): Promise<Turn> {
  const read = () => body(api.GET("/v1/turns/{inquiry_id}", pathOf(id))) as Promise<Turn>;
  for (;;) {
    const turn = (await listen(id, following)) ?? (await read());
    if (turn.status !== "pending") return turn;
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

function listen(id: string, { onProgress, signal }: Following): Promise<Turn | null> {
  signal?.throwIfAborted();
  const stream = new EventSource(`/v1/turns/${id}/events`);
  return new Promise<Turn | null>((resolve, reject) => {
    stream.addEventListener("progress", ({ data }) => onProgress?.(JSON.parse(data)));
    stream.addEventListener("done", ({ data }) => resolve(JSON.parse(data)));
    stream.addEventListener("error", () => resolve(null));
    signal?.addEventListener("abort", () => reject(signal.reason));
  }).finally(() => stream.close());
}

export async function ask(conversationId: string, question: Question, asking: Asking = {}) {
  const turn = await post(conversationId, question, asking.key ?? newKey());
  if (turn.status !== "pending") return turn;
  asking.onPending?.(turn);
  return follow(turn.id, asking);
}

/** It ends as `failed`, which whoever follows it hears. One that has ended is refused with 409. */
export const cancel = (id: string) => body(api.POST("/v1/turns/{inquiry_id}/cancel", pathOf(id)));
