import { TriangleAlert } from "lucide-preact";
import type { Schema } from "../../api/client";
import { day, sentenceCase } from "../../ui/format";
import { Opens } from "../parts/Opens";
import { counted } from "../parts/wording";
import { FailingPlots } from "./FailingPlots";
import "./villages.css";

type Failure = Schema<"GroupFailure">;

const distinct = (failures: Failure[], key: "village" | "pest" | "group") => [
  ...new Set(failures.map((failure) => failure[key])),
];

/** Failures come worst first, and so do the rows and columns. */
export function Matrix({ failures }: { failures: Failure[] }) {
  const pests = distinct(failures, "pest").map((pest) => {
    const against = failures.filter((failure) => failure.pest === pest);
    const groups = distinct(against, "group").map((group) => ({
      group,
      cells: against.filter((failure) => failure.group === group),
    }));
    return { pest, groups };
  });
  const columns = pests.flatMap(({ groups }) =>
    groups.map((each, index) => ({ ...each, first: !index })),
  );

  return (
    <>
      <div class="villages-matrix">
        <table>
          <thead>
            <tr>
              <th scope="col" rowSpan={2}>
                Village
              </th>
              {pests.map(({ pest, groups }) => (
                <th key={pest} scope="colgroup" colSpan={groups.length} data-first>
                  {sentenceCase(pest)}
                </th>
              ))}
            </tr>
            <tr>
              {columns.map(({ group, cells, first }) => (
                <th key={cells[0]} scope="col" data-first={first}>
                  {group}
                  <small>{[...new Set(cells.flatMap(({ actives }) => actives))].join(", ")}</small>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {distinct(failures, "village").map((village) => (
              <tr key={village}>
                <th scope="row">{village}</th>
                {columns.map(({ cells, first }) => {
                  const failure = cells.find((each) => each.village === village);
                  return (
                    <td key={cells[0]} data-first={first}>
                      {failure && <Cell failure={failure} />}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="row muted small villages-key">
        <span>
          <i data-level="one" /> Failed for one farmer
        </span>
        <span>
          <i data-level="several" /> For more
        </span>
        <span>
          <i data-level="widespread" /> For so many that the village is warned
        </span>
        <span>A reported failure is no proof of resistance.</span>
      </p>
    </>
  );
}

function Cell({ failure }: { failure: Failure }) {
  const { village, group, pest, owners, since, widespread_since } = failure;
  const level = widespread_since ? "widespread" : owners > 1 ? "several" : "one";
  const first = day(since).replace(/,? \d{4}$/, "");
  const farmers = counted(owners, "farmer");
  return (
    <Opens
      label={`${farmers} since ${first}: ${group} against ${pest} in ${village}${widespread_since ? ", widespread" : ""}`}
      dialog={(close) => <FailingPlots failure={failure} onClose={close} />}
    >
      <span data-level={level}>
        <strong>
          {widespread_since && <TriangleAlert size={14} />} {farmers}
        </strong>{" "}
        <small>since {first}</small>
      </span>
    </Opens>
  );
}
