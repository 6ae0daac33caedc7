import { FolderPlus, LandPlot, PenLine, Satellite, Upload } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { chooseFiles } from "./uploads/gathering";
import { addFiles } from "./uploads/queue";

export type Tool = "regions" | "scenes" | "draw" | null;

const TOOLS = [
  { tool: "regions", label: "Regions", icon: LandPlot },
  { tool: "scenes", label: "Scenes", icon: Satellite },
  { tool: "draw", label: "Draw", icon: PenLine },
] as const;

interface Props {
  tool: Tool;
  onTool: (tool: Tool) => void;
  /** The open list. */
  children: ComponentChildren;
}

export function Tools({ tool, onTool, children }: Props) {
  const bar = useRef<HTMLDivElement>(null);
  function closeOnEscape(event: KeyboardEvent) {
    if (event.key !== "Escape" || (event.target as Element).closest("dialog")) return;
    bar.current?.querySelector<HTMLElement>("[aria-expanded=true]")?.focus();
    onTool(null);
  }
  return (
    <>
      <div ref={bar} class="map-tools map-card">
        {TOOLS.map((each) => (
          <button
            key={each.tool}
            type="button"
            aria-expanded={tool === each.tool}
            onClick={() => onTool(tool === each.tool ? null : each.tool)}
          >
            <each.icon size={17} />
            <span>{each.label}</span>
          </button>
        ))}
        <button type="button" onClick={() => addFiles(chooseFiles())}>
          <Upload size={17} />
          <span>Add files</span>
        </button>
        <button
          type="button"
          aria-label="Add a folder"
          title="Add a folder"
          onClick={() => addFiles(chooseFiles({ folder: true }))}
        >
          <FolderPlus size={17} />
        </button>
      </div>
      {children && (
        <section class="map-list map-card" aria-label={`List of ${tool}`} onKeyDown={closeOnEscape}>
          {children}
        </section>
      )}
    </>
  );
}
