import { Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { FormDialog } from "../../ui/Dialog";
import { words } from "../../ui/language";
import { farmRedirect } from "../links";
import { submit } from "../offline/outbox";

const t = words({
  remove: { en: "Entered by mistake", hi: "गलती से दर्ज हुआ", te: "పొరపాటున నమోదైంది" },
  sure: { en: "Remove it?", hi: "इसे हटाएँ?", te: "దీన్ని తీసివేయాలా?" },
  yes: { en: "Yes, remove", hi: "हाँ, हटाएँ", te: "అవును, తీసివేయి" },
});

/** Withdraws the spray or purchase at `path`, after asking. */
export function Remove({ path, name }: { path: string; name: string }) {
  const [asking, setAsking] = useState(false);
  async function remove() {
    await submit({ label: `${t("remove")}: ${name}`, method: "DELETE", path });
    farmRedirect("record");
  }
  return (
    <>
      <button type="button" class="quiet" onClick={() => setAsking(true)}>
        <Trash2 size={22} /> {t("remove")}
      </button>
      {asking && (
        <FormDialog
          title={t("sure")}
          verb={t("yes")}
          danger
          onSubmit={remove}
          onClose={() => setAsking(false)}
        >
          <p>{name}</p>
        </FormDialog>
      )}
    </>
  );
}
