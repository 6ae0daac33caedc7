import { signal } from "@preact/signals";
import { api, body, Problem, type Schema } from "../api/client";
import { forgetDevice } from "../phone/offline/device";
import { reached } from "../phone/offline/online";
import { offerLanguage } from "../ui/language";
import { redirect } from "../ui/route";

type User = Schema<"User">;

/** A name and a role, and no secret, so that the app opens with no network. */
const LAST_USER = "user";
/** Only the server can end a cookie, so a sign-out with no network is finished later. */
const LEAVING = "leaving";

/** Who is signed in: `null` for nobody, and `undefined` until that is known. */
export const session = signal<User | null | undefined>(
  JSON.parse(localStorage.getItem(LAST_USER) ?? "null") ?? undefined,
);

/** Whose data may be in this page's memory. */
let shown = session.value?.id;
let checking: Promise<void> | undefined;

check();
addEventListener("unauthorised", check);
addEventListener("online", check);
addEventListener("storage", ({ key, newValue }) => {
  if (key === LAST_USER) become(JSON.parse(newValue ?? "null"));
});

/** The same for every try on this page, so that a lost reply does not spend an invitation. */
const attempt = crypto.randomUUID?.();

/** Trades a key or an invitation's secret for a cookie. The secret is kept nowhere. */
export async function signIn(secret: string): Promise<void> {
  await checking;
  const headers = { Authorization: `Bearer ${encodeURIComponent(secret)}` };
  const user = await body(
    api.POST("/v1/sessions", { headers, body: { device: device(), attempt } }),
  );
  localStorage.removeItem(LEAVING);
  if (user.role === "farmer") await takeEnrolledLanguage(user.id);
  await checking;
  become(user);
}

/** It discards what is unsent, so ask first: see `unsentCount`. */
export async function signOut(): Promise<void> {
  localStorage.setItem(LEAVING, "yes");
  await finishLeaving().catch(() => {});
  await forgetDevice();
  localStorage.removeItem(LAST_USER);
  restart();
}

function check(): void {
  checking ??= whoIsHere()
    .then(become, (error) => {
      if (isUnauthorised(error) || !session.value) become(null);
    })
    .finally(() => (checking = undefined));
}

async function whoIsHere(): Promise<User | null> {
  if (!localStorage.getItem(LEAVING)) return reached(body(api.GET("/v1/users/me")));
  await finishLeaving();
  return null;
}

async function finishLeaving(): Promise<void> {
  await reached(api.DELETE("/v1/sessions/current")).catch((error) => {
    if (!isUnauthorised(error)) throw error;
  });
  localStorage.removeItem(LEAVING);
}

function become(user: User | null): void {
  if (user) localStorage.setItem(LAST_USER, JSON.stringify(user));
  else localStorage.removeItem(LAST_USER);
  shown ??= user?.id;
  if (user && user.id !== shown) restart();
  else session.value = user;
}

/** Nothing of one user's may stay in the page's memory for the next. */
function restart(): void {
  redirect();
  location.reload();
}

const isUnauthorised = (error: unknown) => error instanceof Problem && error.status === 401;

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
