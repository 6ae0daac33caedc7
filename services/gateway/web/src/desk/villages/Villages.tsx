import { ShieldCheck } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../../api/client";
import { number, sentenceCase } from "../../ui/format";
import { Empty, Loaded } from "../../ui/Loaded";
import { href } from "../../ui/route";
import { Page } from "../Page";
import { Filter } from "../parts/Field";
import { Few, More, Section, Table } from "../parts/Layout";
import { usePages } from "../parts/usePages";
import { useVillages, VillageFilter, villageId } from "../parts/villages";
import { Matrix } from "./Matrix";

export default function Villages() {
  const village_id = villageId.value;
  const failures = usePages(
    (cursor) => api.GET("/v1/failures", { params: { query: { village_id, cursor, limit: 300 } } }),
    [village_id],
  );
  const pests = [...new Set(failures.data?.map(({ pest }) => pest))].sort();
  const [chosen, setChosen] = useState("");
  const pest = pests.includes(chosen) ? chosen : "";
  const options = Object.fromEntries([
    ["", "All pests"],
    ...pests.map((each) => [each, sentenceCase(each)]),
  ]);

  const filters = (
    <>
      <Filter label="Pest" options={options} chosen={pest} onChoose={setChosen} />
      <VillageFilter />
    </>
  );
  return (
    <Page
      title="Villages"
      about="Which chemical groups are failing against which pests, where, and since when."
      actions={filters}
    >
      <Section title="Failures in the past year">
        <Loaded of={failures}>
          {(found) =>
            found.length ? (
              <Matrix failures={found.filter((each) => !pest || each.pest === pest)} />
            ) : (
              <Empty icon={ShieldCheck} title="Nothing is known to be failing">
                A failed spray shows here once it is reported, unless rain or a bad pack explains
                it.
              </Empty>
            )
          }
        </Loaded>
        <More of={failures} />
      </Section>
      <Directory />
    </Page>
  );
}

function Directory() {
  const villages = useVillages().data;
  if (!villages?.length) return null;
  return (
    <Section title="Your villages">
      <Few of={villages} count={10}>
        {(some) => (
          <Table heads={["Village", "Officers", "Farmers>", "Plots>"]}>
            {some.map(({ id, name, officers, farmers, plots }) => (
              <tr key={id}>
                <th scope="row">
                  <a href={href("plots")} onClick={() => (villageId.value = id)}>
                    {name}
                  </a>
                </th>
                <td>{officers.map((officer) => officer.name).join(", ") || "–"}</td>
                <td class="figure">{number(farmers)}</td>
                <td class="figure">{number(plots)}</td>
              </tr>
            ))}
          </Table>
        )}
      </Few>
    </Section>
  );
}
