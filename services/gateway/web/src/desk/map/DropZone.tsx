import { Upload } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { droppedFiles } from "./uploads/gathering";
import { addFiles } from "./uploads/queue";
import { Uploads } from "./uploads/Uploads";
import "./uploads/uploads.css";

/** Takes files that are dropped anywhere in the window: a near miss would open one in the tab. */
export function DropZone({ children }: { children: ComponentChildren }) {
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: "dragenter" | "dragover" | "dragleave" | "drop",
      act?: (files: DataTransfer) => void,
    ) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          act?.(event.dataTransfer);
        },
        listening,
      );
    // Each element that the pointer crosses is entered before the last one is left.
    on("dragenter", () => setDepth((entered) => entered + 1));
    on("dragleave", () => setDepth((entered) => Math.max(0, entered - 1)));
    on("dragover");
    on("drop", (files) => {
      setDepth(0);
      addFiles(droppedFiles(files));
    });
    return () => listening.abort();
  }, []);

  return (
    <div class="drop-zone">
      {children}
      <Uploads />
      {depth > 0 && (
        <div class="drop-veil">
          <Upload size={40} strokeWidth={1.5} />
          <strong>Drop to add scenes and regions</strong>
          <p>Files, archives or whole folders</p>
        </div>
      )}
    </div>
  );
}
