import { ArrowDown, ArrowUp, ChevronLeft, ChevronRight } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, body, type Schema } from "../../api/client";
import { number, sentenceCase } from "../../ui/format";
import { Failure, Spinner } from "../../ui/Loaded";
import { useLoad } from "../../ui/useLoad";
import type { ImageryEvidence } from "../map/state";
import { figureOf, written } from "./figures";

const PAGE = 10;
/** These say how much was seen. What was found comes before them. */
const COVERAGE = /^(zone_ha|valid_|unseen_|shared_)/;

/** Every zone of a table, which the server sorts and pages. */
export function ZoneTable({ evidence }: { evidence: ImageryEvidence }) {
  const [query, setQuery] = useState({
    sort: evidence.comparison?.ranked_by ? "rank" : "",
    order: "least" as "most" | "least",
    cursor: 0,
  });
  const [page, setPage] = useState<Schema<"Rows"> & { cursor: number }>();
  // A page of hidden zones has no figures, so a column stays once it has been seen.
  const [measures] = useState(new Set<string>());
  const load = useLoad(async () => {
    const params = { path: { evidence_id: evidence.id }, query: { ...query, limit: PAGE } };
    return body(api.GET("/v1/evidence/{evidence_id}/table/rows", { params }));
  }, [evidence.id, query]);
  if (load.data && load.data.items !== page?.items) setPage({ ...load.data, ...query });
  if (!page) return load.error ? <Failure error={load.error} retry={load.reload} /> : <Spinner />;

  for (const row of page.items) for (const name in row.measures) measures.add(name);
  const place = (name: string) =>
    name === "rank" ? 0 : COVERAGE.test(name) ? 3 : name.startsWith("mean") ? 2 : 1;
  const columns = [...measures].sort((one, other) => place(one) - place(other));
  const last = Math.min(page.cursor + PAGE, page.total);
  const falling = query.order === "most";
  const sortBy = (sort: string) => {
    const least = sort === query.sort ? falling : sort === "rank";
    setQuery({ sort, order: least ? "least" : "most", cursor: 0 });
  };
  const turnTo = (cursor: number) =>
    cursor >= 0 && cursor < page.total && setQuery({ ...query, cursor });

  return (
    <div class="evidence-zones">
      <div class="prose-grid" aria-busy={!load.data}>
        <table aria-label="Zones">
          <thead>
            <tr>
              <th>Zone</th>
              {columns.map((name) => (
                <th
                  aria-sort={name === query.sort ? (falling ? "descending" : "ascending") : "none"}
                >
                  <button type="button" class="quiet" onClick={() => sortBy(name)}>
                    {name === "zone_ha" ? "Size" : figureOf(name, 0).label}
                    {name === query.sort &&
                      (falling ? <ArrowDown size={14} /> : <ArrowUp size={14} />)}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {page.items.map((row) => (
              <tr key={row.row}>
                <th scope="row">
                  {row.name}
                  {row.status !== "measured" && <small> {sentenceCase(row.status)}</small>}
                </th>
                {columns.map((name) => {
                  const value = row.measures[name];
                  return <td>{value === undefined ? "–" : written(figureOf(name, value))}</td>;
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Failure error={load.error} retry={load.reload} />
      <div class="row end small muted">
        <span role="status">
          {number(page.cursor + 1)}–{number(last)} of {number(page.total)}
        </span>
        <button
          type="button"
          class="quiet"
          aria-label="Previous zones"
          aria-disabled={page.cursor === 0}
          onClick={() => turnTo(page.cursor - PAGE)}
        >
          <ChevronLeft size={18} />
        </button>
        <button
          type="button"
          class="quiet"
          aria-label="Next zones"
          aria-disabled={last === page.total}
          onClick={() => turnTo(page.cursor + PAGE)}
        >
          <ChevronRight size={18} />
        </button>
      </div>
    </div>
  );
}
