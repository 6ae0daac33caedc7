/** Shows a pushed notice, and takes its one tap. */
import { enqueue, flush } from "../phone/offline/queue";
import { syncLater } from "./syncing";

declare const self: ServiceWorkerGlobalScope;

/** As the scheduler's push/message.py writes it. */
interface Pushed {
  user_id: string;
  language: string;
  title: string;
  text: string;
  /** What it is about. A later notice about the same replaces it. */
  subject_id: string;
  /** By outcome, if it asks about the treatment `subject_id`. */
  answers: Record<string, string>;
}

/** With room for two, the other is a tap further, on the follow-up's screen. */
const BY_ROOM = [[], [], ["worked", "failed"], ["worked", "partly", "failed"]];

export function show(pushed: Pushed): Promise<void> {
  const room = (Notification as { maxActions?: number }).maxActions ?? 0;
  const actions = BY_ROOM[Math.min(room, 3)]
    ?.filter((outcome) => outcome in pushed.answers)
    .map((outcome) => ({ action: outcome, title: pushed.answers[outcome] }));
  return notify(pushed.title, pushed, { actions, renotify: true });
}

export async function onTap(notification: Notification, outcome: string): Promise<void> {
  const pushed: Pushed = notification.data;
  const said = pushed.answers[outcome];
  if (!said) {
    notification.close();
    return open("worked" in pushed.answers ? `/#/farm/followup/${pushed.subject_id}` : "/#/farm");
  }
  await enqueue(pushed.user_id, {
    label: `${pushed.title}: ${said}`,
    method: "PUT",
    path: `/v1/treatments/${pushed.subject_id}/outcome`,
    json: { outcome },
  });
  // It shows what was taken, so that a slip of the thumb is seen.
  await notify(`✓ ${said}`, pushed, { silent: true });
  if (!(await flush(pushed.user_id))) await syncLater(pushed.user_id);
}

function notify(title: string, pushed: Pushed, options: object): Promise<void> {
  return self.registration.showNotification(title, {
    body: pushed.text,
    lang: pushed.language,
    tag: pushed.subject_id,
    icon: "/icon-192.png",
    badge: "/badge.png",
    data: pushed,
    ...options,
  });
}

async function open(address: string): Promise<void> {
  const [tab] = await self.clients.matchAll({ type: "window" });
  if (!tab) return void (await self.clients.openWindow(address));
  await Promise.allSettled([tab.focus(), tab.navigate(address)]);
}
