import { signal } from "@preact/signals";
import { api, body, type Schema } from "../api/client";
import { offerLanguage } from "../ui/language";
import { redirect } from "../ui/route";

/** Who is signed in: `null` for nobody, and `undefined` until that is known. */
export const session = signal<Schema<"User"> | null | undefined>(undefined);

body(api.GET("/v1/users/me")).then(
  (user) => (session.value = user),
  () => (session.value = null),
);

addEventListener("unauthorised", () => (session.value = null));

/** The same for every try on this page, so that a lost reply does not spend an invitation. */
const attempt = crypto.randomUUID?.();

/** Trades a key or an invitation's secret for a cookie. The secret is kept nowhere. */
export async function signIn(secret: string): Promise<void> {
  const headers = { Authorization: `Bearer ${encodeURIComponent(secret)}` };
  const user = await body(
    api.POST("/v1/sessions", { headers, body: { device: device(), attempt } }),
  );
  if (user.role === "farmer") await takeEnrolledLanguage(user.id);
  session.value = user;
}

export async function signOut(): Promise<void> {
  await api.DELETE("/v1/sessions/current");
  redirect();
  // Nothing of this user's may stay in the page's memory for the next.
  location.reload();
}

async function takeEnrolledLanguage(farmer_id: string): Promise<void> {
  const enrolled = api.GET("/v1/farmers/{farmer_id}", { params: { path: { farmer_id } } });
  const farmer = await body(enrolled).catch(() => undefined);
  if (farmer?.language) offerLanguage(farmer.language);
}

function device(): string {
  return (
    navigator.userAgent.match(/Android|iPhone|iPad|Windows|Mac|CrOS/)?.[0] ?? navigator.platform
  );
}
