import { Pencil, Sprout, UserPlus } from "lucide-preact";
import { useState } from "preact/hooks";
import { all, api, type Schema } from "../../api/client";
import { FormDialog } from "../../ui/Dialog";
import { number } from "../../ui/format";
import { Empty, Loaded } from "../../ui/Loaded";
import { LANGUAGES, type Language } from "../../ui/language";
import { useLoad } from "../../ui/useLoad";
import { Access, type Known } from "./Access";
import { EraseButton } from "./Erase";
import { InviteButton } from "./Invite";
import "./people.css";

type Farmer = Schema<"Farmer">;
const MOST_SHOWN = 50;

export function Farmers({ villages, sessions, onChange }: Known) {
  const farmers = useLoad(() => all((query) => api.GET("/v1/farmers", { params: { query } })));
  const [sought, setSought] = useState("");
  const [editing, setEditing] = useState<Farmer | "new">();
  const names = new Map(villages.map(({ id, name }) => [id, name]));
  const villageOf = (farmer: Farmer) => names.get(farmer.village_id) ?? "";
  const fits = (farmer: Farmer) =>
    `${farmer.name} ${villageOf(farmer)} ${farmer.phone}`.toLowerCase().includes(sought);

  const table = (found: Farmer[]) => (
    <div class="people-table">
      <table>
        <thead>
          <tr>
            {["Name", "Village", "Phone", "Language", "App"].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {found.slice(0, MOST_SHOWN).map((farmer) => (
            <tr key={farmer.id}>
              <th scope="row">{farmer.name}</th>
              <td>{villageOf(farmer)}</td>
              <td>{farmer.phone}</td>
              <td>{farmer.language && LANGUAGES[farmer.language]}</td>
              <td>
                <Access userId={farmer.id} sessions={sessions} />
              </td>
              <td class="figure">
                <button
                  type="button"
                  class="quiet"
                  aria-label={`Edit ${farmer.name}`}
                  onClick={() => setEditing(farmer)}
                >
                  <Pencil size={17} />
                </button>
                <InviteButton farmer={farmer} onDone={onChange} />
                <EraseButton person={farmer} onDone={farmers.reload} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted small" role="status">
        {found.length === 0 && "No farmer fits that search."}
        {found.length > MOST_SHOWN &&
          `The newest ${MOST_SHOWN} of ${number(found.length)}. Search to find the rest.`}
      </p>
    </div>
  );

  return (
    <section class="card stack">
      <div class="row spread">
        <h2>Farmers</h2>
        <div class="row">
          <input
            type="search"
            aria-label="Search farmers"
            placeholder="Name, village or phone"
            onInput={(event) => setSought(event.currentTarget.value.trim().toLowerCase())}
          />
          <button type="button" class="primary" onClick={() => setEditing("new")}>
            <UserPlus size={17} />
            Enrol a farmer
          </button>
        </div>
      </div>
      <Loaded of={farmers}>
        {(listed) =>
          listed.length ? (
            table(listed.filter(fits).reverse())
          ) : (
            <Empty icon={Sprout} title="No farmer is enrolled yet">
              <p>Enrol one here, or import a whole village’s sheet under Plots.</p>
            </Empty>
          )
        }
      </Loaded>
      {editing && (
        <FarmerForm
          farmer={editing === "new" ? undefined : { ...editing, village: villageOf(editing) }}
          villages={[...names.values()]}
          onClose={() => {
            setEditing(undefined);
            farmers.reload();
            onChange();
          }}
        />
      )}
    </section>
  );
}

function FarmerForm(props: {
  farmer?: Farmer & { village: string };
  villages: string[];
  onClose: () => void;
}) {
  const { farmer } = props;
  function save(fields: FormData) {
    const text = (name: string) => String(fields.get(name));
    const language = (text("language") as Language) || null;
    const body = { name: text("name"), village: text("village"), phone: text("phone"), language };
    return farmer
      ? api.PATCH("/v1/farmers/{farmer_id}", { params: { path: { farmer_id: farmer.id } }, body })
      : api.POST("/v1/farmers", { body });
  }
  return (
    <FormDialog
      title={farmer ? `Edit ${farmer.name}` : "Enrol a farmer"}
      verb={farmer ? "Save" : "Enrol"}
      onSubmit={save}
      onClose={props.onClose}
    >
      <label>
        Name
        <input name="name" defaultValue={farmer?.name} required maxLength={200} autofocus />
      </label>
      <label>
        Village
        <input name="village" defaultValue={farmer?.village} required list="known-villages" />
      </label>
      <datalist id="known-villages">
        {props.villages.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <label>
        Phone, if any
        <input name="phone" type="tel" defaultValue={farmer?.phone} />
      </label>
      <label>
        Language
        <select name="language">
          {!farmer?.language && <option value="">Not known</option>}
          {Object.entries(LANGUAGES).map(([code, name]) => (
            <option key={code} value={code} selected={code === farmer?.language}>
              {name}
            </option>
          ))}
        </select>
      </label>
    </FormDialog>
  );
}
