import type { Schema } from "../../api/client";
import { Choice, Field } from "./Field";
import { Few } from "./Layout";

/** What an import has to say about lines of a file. */
export function Remarks({ title, of = [] }: { title: string; of?: Schema<"Remark">[] }) {
  if (!of.length) return null;
  return (
    <div>
      <h3>{title}</h3>
      <Few of={of} count={5}>
        {(some) => (
          <ul class="part-list small">
            {some.map((remark) => (
              <li key={remark}>
                <strong>
                  {remark.sheet ? `${remark.sheet}, line` : "Line"} {remark.line}:
                </strong>{" "}
                {remark.text}
              </li>
            ))}
          </ul>
        )}
      </Few>
    </div>
  );
}

const DATE_ORDERS = {
  "": "As the file shows",
  day_first: "Day first",
  month_first: "Month first",
};

export const DateOrder = () => <Choice label="Dates" name="date_order" options={DATE_ORDERS} />;

export const SheetField = () => (
  <Field
    label="Excel or CSV file"
    name="file"
    type="file"
    required
    accept=".csv,.tsv,.txt,.xlsx,.xls"
  />
);
