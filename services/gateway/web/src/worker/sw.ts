/** The service worker. It never sees to /v1: what is kept of a user is kept by the app. */
import { flush } from "../phone/offline/queue";
import { answer, dropOldReleases, precache } from "./files";
import { onTap, show } from "./reminders";
import { SYNC_TAG, syncLater } from "./syncing";

declare const self: ServiceWorkerGlobalScope;

self.addEventListener("install", (event) => {
  event.waitUntil(precache().then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(dropOldReleases().then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const response = answer(event.request);
  if (response) event.respondWith(response);
});

self.addEventListener("message", (event) => event.waitUntil(syncLater(event.data.unsentOf)));

self.addEventListener("sync", (event) => {
  const userId = event.tag.slice(SYNC_TAG.length);
  // A rejection has the browser try again later.
  event.waitUntil(flush(userId).then((done) => done || Promise.reject("Some are unsent.")));
});

self.addEventListener("push", (event) => {
  if (event.data) event.waitUntil(show(event.data.json()));
});

self.addEventListener("notificationclick", (event) => {
  event.waitUntil(onTap(event.notification, event.action));
});
