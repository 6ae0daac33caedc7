import { Bell, BellOff, BellRing } from "lucide-preact";
import { api } from "../../api/client";
import { session } from "../../session/session";
import { Failure } from "../../ui/Loaded";
import { words } from "../../ui/language";
import { useAction } from "../../ui/useAction";
import { reached } from "./online";
import { canPush, reminded, subscribe, unsubscribe } from "./push";
import "./offline.css";

const t = words({
  remind: { en: "Reminders", hi: "याद दिलाएँ", te: "గుర్తు చేయి" },
  about: {
    en: "This phone will ask whether a spray worked.",
    hi: "यह फ़ोन पूछेगा कि छिड़काव ने काम किया या नहीं।",
    te: "పిచికారీ పని చేసిందా అని ఈ ఫోన్ అడుగుతుంది.",
  },
  blocked: {
    en: "Allow notifications in the browser's settings for this site.",
    hi: "ब्राउज़र की सेटिंग में इस साइट की सूचनाएँ चालू करें।",
    te: "బ్రౌజర్ సెట్టింగ్‌లలో ఈ సైట్ నోటిఫికేషన్లను అనుమతించండి.",
  },
  unable: {
    en: "This browser cannot show reminders. On an iPhone, add Fieldnote to the home screen.",
    hi: "यह ब्राउज़र याद नहीं दिला सकता। iPhone पर Fieldnote को होम स्क्रीन में जोड़ें।",
    te: "ఈ బ్రౌజర్ గుర్తు చేయలేదు. iPhoneలో Fieldnoteను హోమ్ స్క్రీన్‌కు జోడించండి.",
  },
});

export function Reminders() {
  const userId = session.value?.id ?? "";
  const on = canPush && reminded.value === userId && Notification.permission === "granted";
  const toggle = useAction(async () => {
    if (on) return unsubscribe().then(() => api.DELETE("/v1/push/subscription").catch(() => {}));
    if ((await Notification.requestPermission()) !== "granted") throw new Error(t("blocked"));
    await reached(subscribe(userId));
  });
  if (!canPush) {
    return (
      <p class="offline-line muted">
        <BellOff size={24} /> {t("unable")}
      </p>
    );
  }
  const Icon = on ? BellRing : Bell;
  return (
    <>
      <button
        type="button"
        class="offline-switch"
        role="switch"
        aria-checked={on}
        aria-busy={toggle.busy}
        onClick={toggle.run}
      >
        <Icon size={28} />
        <span>
          {t("remind")}
          <small class="muted">{t("about")}</small>
        </span>
      </button>
      <Failure error={toggle.error} />
    </>
  );
}
