import { all, api, type Schema } from "../../api/client";
import { day, rupees } from "../../ui/format";
import { Failure } from "../../ui/Loaded";
import { Few, Section, Table } from "../parts/Layout";
import { Opens, Removal } from "../parts/Opens";
import { type PlotRecord, useRecord } from "./record";
import { LogSpray } from "./SprayForm";

/** They come from bills that were photographed in the field, so most plots have none to show. */
export function Purchases({ record }: { record: PlotRecord }) {
  const { data, error, reload } = useRecord(record, (plot_id) =>
    all((page) =>
      api.GET("/v1/purchases", { params: { query: { ...page, plot_id, order: "newest" } } }),
    ),
  );
  if (!data?.length) return <Failure error={error} retry={reload} />;
  return (
    <Section title="Purchases">
      <Few of={data} count={5}>
        {(some) => (
          <Table heads={["Bought", "Product", "Price>", "Bill", "(Actions)"]}>
            {some.map((purchase) => (
              <Row key={purchase.id} purchase={purchase} record={record} />
            ))}
          </Table>
        )}
      </Few>
    </Section>
  );
}

function Row({ purchase, record }: { purchase: Schema<"HeldPurchase">; record: PlotRecord }) {
  const { product, bought_on, quantity, pack, price, photo_url, sprayable, sprayed, unused } =
    purchase;
  const params = { path: { purchase_id: purchase.id } };
  const log = (close: () => void) => (
    <LogSpray
      plotId={record.id}
      known={{ product, cost: unused }}
      onSaved={record.changed}
      onClose={close}
    />
  );
  return (
    <tr>
      <td>
        <time>{day(bought_on)}</time>
      </td>
      <th scope="row">
        {product} <span class="muted small">{[quantity, pack].filter(Boolean).join(" × ")}</span>
      </th>
      <td class="figure">{price === null ? "–" : rupees(price)}</td>
      <td>
        {photo_url ? (
          <a href={photo_url} target="_blank" rel="noreferrer">
            Photo
          </a>
        ) : (
          "–"
        )}
      </td>
      <td class="figure">
        {sprayable && (!sprayed || !!unused) && (
          <Opens class="quiet" label={`Log as sprayed: ${product}`} dialog={log}>
            Log as sprayed
          </Opens>
        )}
        <Removal
          verb="Withdraw"
          what={`the purchase of ${product}`}
          warning="This is for a purchase that was entered by mistake."
          act={() => api.DELETE("/v1/purchases/{purchase_id}", { params }).then(record.changed)}
        />
      </td>
    </tr>
  );
}
