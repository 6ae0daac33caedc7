import { Copy, Printer, QrCode } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, body, type Schema } from "../../api/client";
import { Dialog } from "../../ui/Dialog";
import { Failure, Loaded } from "../../ui/Loaded";
import { toast } from "../../ui/Toasts";
import { useAction } from "../../ui/useAction";
import { useLoad } from "../../ui/useLoad";
import { InvitationCard, type Invitee } from "./InvitationCard";

export function InviteButton({ farmer, onDone }: { farmer: Invitee; onDone?: () => void }) {
  const [open, setOpen] = useState(false);
  const close = () => {
    setOpen(false);
    onDone?.();
  };
  return (
    <>
      <button type="button" aria-label={`Invite ${farmer.name}`} onClick={() => setOpen(true)}>
        <QrCode size={17} />
        Invite
      </button>
      {open && <InviteDialog invitee={farmer} onClose={close} />}
    </>
  );
}

export function InviteDialog(props: { invitee: Invitee; own?: boolean; onClose: () => void }) {
  const { id: user_id, name } = props.invitee;
  const [invitation, setInvitation] = useState<Schema<"Invitation">>();
  const signedIn = useLoad(() => body(api.GET("/v1/sessions", { params: { query: { user_id } } })));
  const replaces = !props.own && !!signedIn.data?.items.length;
  const invite = useAction(async () =>
    setInvitation(
      await body(api.POST("/v1/invitations", { body: { user_id, keep_keys: !replaces } })),
    ),
  );

  return (
    <Dialog
      title={props.own ? "Sign in on another device" : `Invite ${name}`}
      onClose={props.onClose}
    >
      {invitation?.url ? (
        <Issued invitee={props.invitee} url={invitation.url} expires={invitation.expires_at} />
      ) : (
        <Loaded of={signedIn}>
          {({ items }) => {
            return (
              <div class="stack">
                <p>A link signs one phone or computer in. Any earlier link stops working.</p>
                {replaces && (
                  <p class="card warn">
                    {name} is signed in on{" "}
                    {items.map((each) => each.device || "a device").join(", ")}. A new link signs
                    that out and revokes their API keys, as you would want for a lost phone. The
                    record is kept.
                  </p>
                )}
                <Failure error={invite.error} />
                <button type="button" class="primary" aria-busy={invite.busy} onClick={invite.run}>
                  {replaces ? "Sign out and make a new link" : "Make a link"}
                </button>
              </div>
            );
          }}
        </Loaded>
      )}
    </Dialog>
  );
}

function Issued({ invitee, url, expires }: { invitee: Invitee; url: string; expires: string }) {
  const copy = useAction(() => navigator.clipboard.writeText(url).then(() => toast("Link copied")));
  return (
    <div class="stack">
      <InvitationCard invitee={invitee} url={url} expires={expires} />
      {!url.startsWith("https:") && (
        <p class="card warn small">
          A phone cannot open this address. Start Fieldnote with <code>--public-url</code> and a
          certificate, as “The web app” in the manual shows.
        </p>
      )}
      <label>
        Link, shown only now
        <input readOnly value={url} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <Failure error={copy.error} />
      <div class="row end">
        <button type="button" onClick={copy.run}>
          <Copy size={17} />
          Copy link
        </button>
        <button type="button" class="primary" onClick={() => print()}>
          <Printer size={17} />
          Print card
        </button>
      </div>
    </div>
  );
}
