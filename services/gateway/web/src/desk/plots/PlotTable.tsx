import type { Schema } from "../../api/client";
import { number, sentenceCase } from "../../ui/format";
import { href } from "../../ui/route";
import { Table } from "../parts/Layout";

export function PlotTable({ plots }: { plots: Schema<"PublicPlot">[] }) {
  return (
    <Table heads={["Plot", "Owner", "Village", "Crop", "Acres>"]}>
      {plots.map((plot) => (
        <tr key={plot.id}>
          <th scope="row">
            <a href={href("plots", plot.id)}>{plot.name}</a>
          </th>
          <td>{plot.owner}</td>
          <td>{plot.village}</td>
          <td>{sentenceCase(plot.crop)}</td>
          <td class="figure">{plot.area_acres === null ? "–" : number(plot.area_acres)}</td>
        </tr>
      ))}
    </Table>
  );
}
