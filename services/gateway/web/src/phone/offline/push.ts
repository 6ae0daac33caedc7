/** This browser's subscription to reminders. It belongs to the user who turned them on. */
import { signal } from "@preact/signals";
import { api, body, type Schema } from "../../api/client";
import { language } from "../../ui/language";

const STORED = "reminded";

export const canPush = "PushManager" in window && "serviceWorker" in navigator;

/** The id of the user who gets reminders here. */
export const reminded = signal(localStorage.getItem(STORED));

/** Repeating it tells the server of a new language, sign-in or endpoint, and mends a lost key. */
export async function subscribe(userId: string): Promise<void> {
  const { public_key } = await body(api.GET("/v1/push/key"));
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  if (old && base64url(old.options.applicationServerKey) !== public_key) await old.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: public_key };
  const { endpoint, keys } = (await pushManager.subscribe(options)).toJSON();
  const subscription = { endpoint, keys, language: language.peek() } as Schema<"NewSubscription">;
  await api.PUT("/v1/push/subscription", { body: subscription });
  localStorage.setItem(STORED, userId);
  reminded.value = userId;
}

/** It needs no network: the server drops an endpoint once the push service says that it is gone. */
export async function unsubscribe(): Promise<void> {
  if (!reminded.peek()) return;
  localStorage.removeItem(STORED);
  reminded.value = null;
  const worker = await navigator.serviceWorker.getRegistration();
  for (const shown of (await worker?.getNotifications()) ?? []) shown.close();
  await (await worker?.pushManager.getSubscription())?.unsubscribe();
}

const base64url = (key: ArrayBuffer | null) =>
  btoa(String.fromCharCode(...new Uint8Array(key ?? new ArrayBuffer(0))))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
