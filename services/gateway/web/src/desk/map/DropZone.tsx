import type { ComponentChildren } from "preact";

export function DropZone({ children }: { children: ComponentChildren }) {
  return <>{children}</>;
}
