import { signal } from "@preact/signals";

const SHOWN_MS = 5000;
const latest = signal<{ text: string } | null>(null);

/** Confirms something that went well. A failure belongs beside what failed, where it stays. */
export function toast(text: string): void {
  const shown = { text };
  latest.value = shown;
  setTimeout(() => {
    if (latest.value === shown) latest.value = null;
  }, SHOWN_MS);
}

export const Toasts = () => (
  <div class="toasts" role="status">
    {latest.value && <p>{latest.value.text}</p>}
  </div>
);
