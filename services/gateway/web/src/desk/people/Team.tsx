import { UserPlus } from "lucide-preact";
import { useState } from "preact/hooks";
import { all, api, body, type Schema } from "../../api/client";
import { session } from "../../session/session";
import { FormDialog } from "../../ui/Dialog";
import { sentenceCase } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { useLoad } from "../../ui/useLoad";
import { Access, type Known } from "./Access";
import { EraseButton, PendingErasures } from "./Erase";
import { InviteButton, InviteDialog } from "./Invite";

type User = Schema<"User">;

export function Team({ villages, sessions, onChange }: Known) {
  const users = useLoad(() => all((query) => api.GET("/v1/users", { params: { query } })));
  const [adding, setAdding] = useState(false);
  const [added, setAdded] = useState<User>();
  const [posting, setPosting] = useState<User>();

  async function add(fields: FormData) {
    const user = { name: String(fields.get("name")), role: fields.get("role") as User["role"] };
    const { id } = await body(api.POST("/v1/users", { body: user }));
    setAdded({ id, ...user });
    users.reload();
  }

  const row = (user: User) => (
    <tr key={user.id}>
      <th scope="row">{user.name}</th>
      <td>{sentenceCase(user.role)}</td>
      <td>
        <Access userId={user.id} sessions={sessions} />
      </td>
      <td class="figure">
        {user.role === "staff" && (
          <button
            type="button"
            class="quiet"
            aria-label={`Villages of ${user.name}`}
            onClick={() => setPosting(user)}
          >
            Villages
          </button>
        )}
        {user.id === session.value?.id ? (
          <span class="muted">You</span>
        ) : (
          <>
            <InviteButton farmer={user} onDone={onChange} />
            <EraseButton person={user} onDone={users.reload} />
          </>
        )}
      </td>
    </tr>
  );

  return (
    <section class="card stack">
      <div class="row spread">
        <h2>Staff and admins</h2>
        <button type="button" onClick={() => setAdding(true)}>
          <UserPlus size={17} />
          Add a colleague
        </button>
      </div>
      <PendingErasures key={users.data} />
      <Loaded of={users}>
        {(listed) => (
          <div class="people-table">
            <table>
              <thead>
                <tr>
                  <th>Name</th>
                  <th>Role</th>
                  <th>App</th>
                  <td />
                </tr>
              </thead>
              <tbody>{listed.filter((user) => user.role !== "farmer").map(row)}</tbody>
            </table>
          </div>
        )}
      </Loaded>
      {adding && (
        <FormDialog
          title="Add a colleague"
          verb="Add"
          onSubmit={add}
          onClose={() => setAdding(false)}
        >
          <label>
            Name
            <input name="name" required maxLength={200} autofocus />
          </label>
          <label>
            Role
            <select name="role">
              <option value="staff">Staff: imagery, markets and their villages’ plots</option>
              <option value="admin">Admin: all of that, and users</option>
            </select>
          </label>
        </FormDialog>
      )}
      {added && !adding && <InviteDialog invitee={added} onClose={() => setAdded(undefined)} />}
      {posting && (
        <Posting user={posting} villages={villages} onClose={() => setPosting(undefined)} />
      )}
    </section>
  );
}

function Posting({
  user,
  villages,
  onClose,
}: { user: User; onClose: () => void } & Pick<Known, "villages">) {
  const params = { path: { user_id: user.id } };
  const posted = useLoad(() => body(api.GET("/v1/users/{user_id}/villages", { params })));
  async function save(fields: FormData) {
    if (!posted.data) return;
    const village_ids = fields.has("all") ? null : fields.getAll("village").map(String);
    await api.PUT("/v1/users/{user_id}/villages", { params, body: { village_ids } });
  }
  return (
    <FormDialog title={`Villages of ${user.name}`} verb="Save" onSubmit={save} onClose={onClose}>
      <Loaded of={posted}>
        {({ village_ids }) => (
          <div class="people-villages">
            <label>
              <input type="checkbox" name="all" defaultChecked={!village_ids} />
              Every village, also future ones
            </label>
            {villages.map(({ id, name }) => (
              <label key={id}>
                <input
                  type="checkbox"
                  name="village"
                  value={id}
                  defaultChecked={village_ids?.includes(id)}
                />
                {name}
              </label>
            ))}
          </div>
        )}
      </Loaded>
    </FormDialog>
  );
}
