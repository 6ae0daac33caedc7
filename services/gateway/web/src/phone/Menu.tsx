import { LogOut, Monitor, Sprout } from "lucide-preact";
import { useState } from "preact/hooks";
import { session, signOut } from "../session/session";
import { FormDialog } from "../ui/Dialog";
import { words } from "../ui/language";
import { href } from "../ui/route";
import { isStaff } from "./data";
import { Languages } from "./Languages";
import { farmHref } from "./links";
import { unsentCount } from "./offline/device";
import { Reminders } from "./offline/Reminders";
import { plotWords } from "./Plots";
import { Screen } from "./Screen";

export const menuWords = words({
  menu: { en: "Language and more", hi: "भाषा और सेटिंग", te: "భాష, సెట్టింగులు" },
});

const t = words({
  desk: { en: "Back to the desk", hi: "डेस्क पर लौटें", te: "డెస్క్‌కు వెళ్ళు" },
  out: { en: "Sign out", hi: "साइन आउट", te: "సైన్ అవుట్" },
  again: {
    en: "You will need a new link or card to come back.",
    hi: "वापस आने के लिए नया लिंक या कार्ड चाहिए होगा।",
    te: "మళ్ళీ రావాలంటే కొత్త లింక్ లేదా కార్డు కావాలి.",
  },
  unsent: {
    en: "Not sent yet: {n}. Signing out loses them.",
    hi: "अभी नहीं भेजे गए: {n}। साइन आउट करने पर ये मिट जाएँगे।",
    te: "ఇంకా పంపనివి: {n}. సైన్ అవుట్ చేస్తే అవి పోతాయి.",
  },
});

export function Menu() {
  const [unsent, setUnsent] = useState<number>();
  return (
    <Screen title={menuWords("menu")} about={session.value?.name}>
      <Languages />
      <Reminders />
      <a class="button phone-row" href={farmHref("plots")}>
        <Sprout size={26} /> {plotWords("plots")}
      </a>
      {isStaff() && (
        <a class="button phone-row" href={href("plots")}>
          <Monitor size={26} /> {t("desk")}
        </a>
      )}
      <button type="button" class="phone-row" onClick={() => unsentCount().then(setUnsent)}>
        <LogOut size={26} /> {t("out")}
      </button>
      {unsent !== undefined && (
        <FormDialog
          title={t("out")}
          verb={t("out")}
          danger
          onSubmit={signOut}
          onClose={() => setUnsent(undefined)}
        >
          {unsent > 0 && <p class="failure">{t("unsent", { n: unsent })}</p>}
          <p>{t("again")}</p>
        </FormDialog>
      )}
    </Screen>
  );
}
