import { Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { all, api } from "../../api/client";
import { session, signOut } from "../../session/session";
import { FormDialog } from "../../ui/Dialog";
import { day, number } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { toast } from "../../ui/Toasts";
import { useLoad } from "../../ui/useLoad";

interface Props {
  person: { id: string; name: string; role?: string };
  onDone: () => void;
}

export function EraseButton({ person, onDone }: Props) {
  const [asking, setAsking] = useState(false);
  const own = person.id === session.value?.id;
  if (!own && session.value?.role !== "admin") return null;
  return (
    <>
      <button
        type="button"
        class="quiet"
        aria-label={own ? undefined : `Erase ${person.name}`}
        onClick={() => setAsking(true)}
      >
        <Trash2 size={17} />
        {own && "Erase my account"}
      </button>
      {asking && (
        <Confirmation
          person={person}
          onDone={own ? signOut : onDone}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

function Confirmation({ person, onDone, onClose }: Props & { onClose: () => void }) {
  const plots = useLoad(() =>
    all((page) => api.GET("/v1/plots", { params: { query: { ...page, owner_id: person.id } } })),
  );
  const isOfficer = person.role === "staff" || person.role === "admin";
  async function erase(fields: FormData) {
    const query = { with_plots: fields.has("with_plots") };
    const params = { path: { user_id: person.id }, query, header: { prefer: "wait=15" } };
    const { response } = await api.DELETE("/v1/users/{user_id}", { params });
    toast(response.status === 204 ? "Erased" : "Shut out. Erasing will finish by itself.");
    onDone();
  }
  return (
    <FormDialog
      title={`Erase ${person.name}?`}
      verb="Erase for good"
      danger
      onSubmit={erase}
      onClose={onClose}
    >
      <p>
        The name, phone, conversations, recordings and all that is remembered are erased. What was
        entered on others’ plots stays, as do shared scenes and regions.
      </p>
      <Loaded of={plots}>
        {({ length }) =>
          length > 0 && (
            <p class="card warn">
              Their own plots go too: {number(length)}. Only whether each spray worked stays, with
              no name. To keep a plot, first give it another owner.
            </p>
          )
        }
      </Loaded>
      {isOfficer && Boolean(plots.data?.length) && (
        <label class="row">
          <input type="checkbox" name="with_plots" required />
          Erase these plots, though they may hold farmers’ records
        </label>
      )}
      <label class="row">
        <input type="checkbox" required />I understand that this cannot be undone
      </label>
    </FormDialog>
  );
}

/** Nothing, unless a service is holding an erasure up. */
export function PendingErasures() {
  const erasures = useLoad(() => all((query) => api.GET("/v1/erasures", { params: { query } })));
  return (
    <>
      {erasures.data
        ?.filter((each) => each.status === "pending")
        .map((each) => (
          <p key={each.id} class="card warn" role="status">
            An erasure of {day(each.requested_at)} waits for {each.waiting_for.join(", ")}. It will
            finish by itself.
          </p>
        ))}
    </>
  );
}
