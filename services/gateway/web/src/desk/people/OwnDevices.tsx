import { MonitorSmartphone } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../../api/client";
import { session } from "../../session/session";
import { day } from "../../ui/format";
import { Failure } from "../../ui/Loaded";
import { useAction } from "../../ui/useAction";
import type { Known } from "./Access";
import { EraseButton } from "./Erase";
import { InviteDialog } from "./Invite";

export function OwnDevices({ sessions, onChange }: Omit<Known, "villages">) {
  const user = session.value;
  const [adding, setAdding] = useState(false);
  const end = useAction((session_id: string) =>
    api.DELETE("/v1/sessions/{session_id}", { params: { path: { session_id } } }).then(onChange),
  );
  return (
    <section class="card stack">
      <div class="row spread">
        <h2>Your devices</h2>
        <button type="button" onClick={() => setAdding(true)}>
          <MonitorSmartphone size={17} />
          Sign in on another
        </button>
      </div>
      <Failure error={end.error} />
      {sessions
        .filter((each) => each.user_id === user?.id)
        .map((each) => (
          <div key={each.id} class="row spread">
            <p>
              <strong>{each.device || "A browser"}</strong>{" "}
              <span class="muted">
                since {day(each.opened_at)}, until {day(each.expires_at)}
              </span>
            </p>
            {each.current ? (
              <span class="badge good">This one</span>
            ) : (
              <button type="button" onClick={() => end.run(each.id)}>
                Sign it out
              </button>
            )}
          </div>
        ))}
      <div class="row end">{user && <EraseButton person={user} onDone={onChange} />}</div>
      {adding && user && <InviteDialog invitee={user} own onClose={() => setAdding(false)} />}
    </section>
  );
}
