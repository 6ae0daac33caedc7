import { type Block, blocksOf, spansOf } from "./blocks";
import "./prose.css";

function Inline({ text }: { text: string }) {
  return spansOf(text).map((span) => {
    if (span.kind === "text") return span.text;
    if (span.kind === "code") return <code>{span.text}</code>;
    return (
      <a href={span.text} download>
        {span.text.split("/").pop()}
      </a>
    );
  });
}

function Part({ block }: { block: Block }) {
  if (block.kind === "paragraph") {
    return (
      <p>
        <Inline text={block.text} />
      </p>
    );
  }
  if (block.kind === "table") return <Grid heads={block.heads} rows={block.rows} />;
  const List = block.kind === "bullets" ? "ul" : "ol";
  return (
    <List>
      {block.items.map((item) => (
        <li>
          <Inline text={item} />
        </li>
      ))}
    </List>
  );
}

/** A table whose first column names each row, and whose others hold figures. */
export function Grid({ heads, rows }: { heads: string[]; rows: string[][] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div class="prose-grid" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {heads.map((head) => (
              <th>{head}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells]) => (
            <tr>
              <th scope="row">{name}</th>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** An answer's paragraphs, lists, tables and files, as elements. */
export function Prose({ text }: { text: string }) {
  return (
    <div class="prose">
      {blocksOf(text).map((block) => (
        <Part block={block} />
      ))}
    </div>
  );
}
