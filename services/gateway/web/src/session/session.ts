import { signal } from "@preact/signals";
import { api, body, type Schema } from "../api/client";

/** Who is signed in: `null` for nobody, and `undefined` until that is known. */
export const session = signal<Schema<"User"> | null | undefined>(undefined);

body(api.GET("/v1/users/me")).then(
  (user) => (session.value = user),
  () => (session.value = null),
);

export async function signOut(): Promise<void> {
  session.value = null;
}
