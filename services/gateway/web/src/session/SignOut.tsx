import { LogOut } from "lucide-preact";
import { useState } from "preact/hooks";
import { queued } from "../phone/offline/outbox";
import { FormDialog } from "../ui/Dialog";
import { session, signOut } from "./session";

/** For the desk. An officer may be back from the field with records unsent. */
export function SignOut() {
  const [asking, setAsking] = useState(false);
  const unsent = queued.value;
  const leave = () => (unsent.length ? setAsking(true) : signOut());
  return (
    <>
      <button type="button" title={session.value?.name} onClick={leave}>
        <LogOut size={20} />
        Sign out
      </button>
      {asking && (
        <FormDialog
          title="Discard what is unsent?"
          verb="Discard and sign out"
          danger
          onSubmit={signOut}
          onClose={() => setAsking(false)}
        >
          <p>These are only on this device. You can see to them under Field.</p>
          <ul>
            {unsent.map(({ key, label }) => (
              <li key={key}>{label}</li>
            ))}
          </ul>
        </FormDialog>
      )}
    </>
  );
}
