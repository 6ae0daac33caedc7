declare const self: ServiceWorkerGlobalScope;

declare global {
  interface ServiceWorkerRegistration {
    sync?: { register(tag: string): Promise<void> };
  }
  interface ServiceWorkerGlobalScopeEventMap {
    sync: ExtendableEvent & { tag: string };
  }
}

export const SYNC_TAG = "outbox/";

/** Has the browser wake this worker once there is a network. Only Chromium can. */
export async function syncLater(userId: string): Promise<void> {
  await self.registration.sync?.register(SYNC_TAG + userId).catch(() => {});
}
