/** The little structure that an answer's text has. Everything else in it is only text. */

export type Block =
  | { kind: "paragraph"; text: string }
  | { kind: "bullets" | "numbers"; items: string[] }
  | { kind: "table"; heads: string[]; rows: string[][] };

export interface Span {
  kind: "text" | "code" | "link";
  text: string;
}

const MARKS = { bullets: /^- /, numbers: /^\d+\. / };
const ROW = /^\|.*\|$/;
const CELL = /\|((?:\\.|[^|\\])*)(?=\|)/g;
/** Only the files that answers hand out are links, whatever path a user names a region after. */
const SPAN = /`([^`]+)`|(\/v1\/(?:evidence|conversations|research)\/[\da-f-]{36}\/[a-z]+\.[a-z]+)/;

const cellsOf = (line: string) =>
  [...line.matchAll(CELL)].map(([, cell = ""]) => cell.trim().replace(/\\(.)/g, "$1"));

export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const line of text.split("\n")) {
    const list = (["bullets", "numbers"] as const).find((kind) => MARKS[kind].test(line));
    if (!line.trim()) {
      open = undefined;
    } else if (open?.kind === "table" && ROW.test(line)) {
      open.rows.push(cellsOf(line));
    } else if (list && open?.kind === list) {
      open.items.push(line.replace(MARKS[list], ""));
    } else {
      if (list) open = { kind: list, items: [line.replace(MARKS[list], "")] };
      else if (ROW.test(line)) open = { kind: "table", heads: cellsOf(line), rows: [] };
      else open = { kind: "paragraph", text: line };
      blocks.push(open);
    }
  }
  // A table's second line only rules off its heading.
  return blocks.map((each) =>
    each.kind === "table" ? { ...each, rows: each.rows.slice(1) } : each,
  );
}

export function spansOf(text: string): Span[] {
  const kinds = ["text", "code", "link"] as const;
  return text
    .split(SPAN)
    .flatMap((part, index) => (part ? [{ kind: kinds[index % 3] ?? "text", text: part }] : []));
}
