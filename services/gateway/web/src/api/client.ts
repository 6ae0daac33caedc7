import createClient from "openapi-fetch";
import type { components, paths } from "./schema";

export type Schema<Name extends keyof components["schemas"]> = components["schemas"][Name];

/** The server refused. The message is its `detail`, which names the cause. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail);
  }
}

/** Asking again would not help: the server is neither failing nor busy. */
export function isFinal(error: unknown): error is Problem {
  return error instanceof Problem && error.status < 500 && error.status !== 429;
}

/** No answer came, so a write may or may not have been made. */
export class Unreachable extends Error {
  constructor() {
    super("Fieldnote cannot be reached. Check your connection.");
  }
}

/** `fetch`, but anything other than success is thrown. */
export async function send(request: Request): Promise<Response> {
  const response = await fetch(request).catch((error) => {
    throw request.signal.aborted ? error : new Unreachable();
  });
  if (response.ok) return response;
  const byCookie = !request.headers.has("Authorization");
  if (response.status === 401 && byCookie) dispatchEvent(new Event("unauthorised"));
  const problem = await response.json().catch(() => ({}));
  throw new Problem(response.status, problem.detail ?? `The server answered ${response.status}.`);
}

export const api = createClient<paths>({ fetch: send });

/** The body of a call: `await body(api.GET("/v1/users/me"))`. */
export async function body<T>(call: Promise<{ data?: T }>): Promise<T> {
  return (await call).data as T;
}

type Listed<T> = Promise<{ data?: { items: T[]; next?: string | null } }>;

/** Every item of a list, page after page. */
export async function all<T>(
  page: (query: { limit: number; cursor?: string }) => Listed<T>,
): Promise<T[]> {
  const items: T[] = [];
  let cursor: string | undefined;
  do {
    const listed = await body(page({ limit: 500, cursor }));
    items.push(...listed.items);
    cursor = listed.next ?? undefined;
  } while (cursor);
  return items;
}
