import type { Schema } from "../../api/client";

export function Talk({ plot }: { plot?: Pick<Schema<"PublicPlot">, "id" | "name"> }) {
  return <h1>{plot?.name}</h1>;
}
