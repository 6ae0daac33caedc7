import { signal } from "@preact/signals";

const parts = () => location.hash.replace(/^#\/?/, "").split("/").filter(Boolean);

/** `#/plots/12` is `["plots", "12"]`. A fragment never reaches a server's log, and opens offline. */
export const route = signal(parts());

addEventListener("hashchange", () => (route.value = parts()));

export const href = (...path: string[]) => `#/${path.join("/")}`;

export function go(...path: string[]): void {
  location.hash = href(...path);
}

/** Like `go`, but the present address leaves the history. */
export function redirect(...path: string[]): void {
  history.replaceState(null, "", href(...path));
  route.value = path;
}
