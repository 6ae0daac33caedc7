import { useRef } from "preact/hooks";
import { newKey } from "../../api/turns";

/** What a form's field holds, or nothing if it was left empty. */
export const textOf = (fields: FormData, name: string) =>
  String(fields.get(name) ?? "").trim() || undefined;

export function numberOf(fields: FormData, name: string): number | undefined {
  const written = textOf(fields, name);
  return written === undefined ? undefined : Number(written);
}

/** A form as the body of an upload. The generated types know files only as strings. */
export function multipart(fields: FormData, extra: Record<string, string> = {}) {
  const filled = new FormData();
  for (const [name, value] of [...fields, ...Object.entries(extra)]) {
    if (value !== "") filled.append(name, value);
  }
  return filled as never;
}

/** Gives a body the same key each time, so that sending it again after a lost answer adds nothing. */
export function useOnce() {
  const keys = useRef(new Map<string, string>()).current;
  return <const Body>(body: Body) => {
    const said = JSON.stringify(body);
    if (!keys.has(said)) keys.set(said, newKey());
    return { body, params: { header: { "idempotency-key": keys.get(said) } } };
  };
}

/** On the reader's calendar. Swedish writes dates as ISO 8601 does. */
export const today = () => new Date().toLocaleDateString("sv");
