import { href, redirect, route } from "../ui/route";

const encoded = (path: string[]) => ["farm", ...path.map(encodeURIComponent)];

/** A flow keeps its answers in the address, so the phone's back button undoes one step. */
export const farmHref = (...path: string[]) => href(...encoded(path));

export function farmGo(...path: string[]): void {
  location.hash = farmHref(...path);
}

export const farmRedirect = (...path: string[]) => redirect(...encoded(path));

/** What follows `#/farm`. A farmer who opens any other address is at home. */
export function farmPath(): string[] {
  const [first, ...rest] = route.value;
  try {
    return first === "farm" ? rest.map(decodeURIComponent) : [];
  } catch {
    return [];
  }
}
