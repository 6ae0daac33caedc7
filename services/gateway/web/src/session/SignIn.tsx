import { Siren } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { isFinal, Problem } from "../api/client";
import { Failure, Spinner } from "../ui/Loaded";
import { chooseLanguage, LANGUAGES, type Language, language, words } from "../ui/language";
import { href, redirect } from "../ui/route";
import { useAction } from "../ui/useAction";
import { session, signIn } from "./session";
import "./session.css";

const t = words({
  motto: {
    en: "For people who watch land",
    hi: "ज़मीन पर नज़र रखने वालों के लिए",
    te: "భూమిని కనిపెట్టుకునే వారి కోసం",
  },
  scan: {
    en: "Farmers: scan the card that your officer gave you.",
    hi: "किसान: अपने अधिकारी का दिया कार्ड स्कैन करें।",
    te: "రైతులు: మీ అధికారి ఇచ్చిన కార్డును స్కాన్ చేయండి.",
  },
  secret: { en: "Key or invitation link", hi: "कुंजी या न्योते का लिंक", te: "కీ లేదా ఆహ్వాన లింక్" },
  signIn: { en: "Sign in", hi: "साइन इन करें", te: "సైన్ ఇన్ చేయండి" },
  refused: {
    en: "That key or link does not work. A link works once: ask for a new one.",
    hi: "यह कुंजी या लिंक नहीं चल रहा। लिंक एक ही बार चलता है: नया माँगें।",
    te: "ఈ కీ లేదా లింక్ పనిచేయడం లేదు. లింక్ ఒక్కసారే పనిచేస్తుంది: కొత్తది అడగండి.",
  },
  already: {
    en: "You are signed in as {name}.",
    hi: "आप {name} के नाम से साइन इन हैं।",
    te: "మీరు {name} పేరుతో సైన్ ఇన్ అయ్యారు.",
  },
  stay: { en: "Go on as {name}", hi: "{name} ही रहें", te: "{name} గానే కొనసాగండి" },
  swap: { en: "Use this link instead", hi: "इस लिंक से साइन इन करें", te: "ఈ లింక్‌తో సైన్ ఇన్ చేయండి" },
  emergency: { en: "Emergency", hi: "आपातकाल", te: "అత్యవసరం" },
});

const secretIn = (typed: string) => /\/join\/([^/]+)/.exec(typed)?.[1] ?? typed;

export function SignIn() {
  const enter = useAction((typed: string) => signIn(secretIn(typed.trim())));
  return (
    <Doorway>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          enter.run(String(new FormData(event.currentTarget).get("secret")));
        }}
      >
        <label>
          {t("secret")}
          <input name="secret" type="password" autocomplete="current-password" required />
        </label>
        <Failure error={explained(enter.error)} />
        <button type="submit" class="primary" aria-busy={enter.busy}>
          {t("signIn")}
        </button>
      </form>
      <p class="muted small">{t("scan")}</p>
    </Doorway>
  );
}

/** Opens an invitation. Someone who is signed in is asked first, since anyone can send a link. */
export function Join({ secret, next }: { secret: string; next: string[] }) {
  const name = session.value?.name;
  const join = useAction(async () => {
    await signIn(secret);
    redirect(...next);
    if (name) location.reload();
  });
  useEffect(() => {
    if (!name) join.run();
  }, [secret, name]);

  const retry = isFinal(join.error) ? undefined : join.run;
  return (
    <Doorway>
      <Failure error={explained(join.error)} retry={retry} />
      {name ? (
        <>
          <p>{t("already", { name })}</p>
          <button type="button" class="primary" onClick={() => redirect(...next)}>
            {t("stay", { name })}
          </button>
          <button type="button" onClick={join.run}>
            {t("swap")}
          </button>
        </>
      ) : join.error ? (
        <button type="button" onClick={() => redirect()}>
          {t("signIn")}
        </button>
      ) : (
        <Spinner />
      )}
    </Doorway>
  );
}

function explained(error?: Error): Error | undefined {
  const refused = error instanceof Problem && [401, 409].includes(error.status);
  return refused ? new Error(t("refused")) : error;
}

function Doorway({ children }: { children: ComponentChildren }) {
  return (
    <main class="doorway">
      <div class="card stack">
        <div class="doorway-brand">
          <img src="/icon.svg" alt="" width={56} height={56} />
          <h1>Fieldnote</h1>
          <p class="muted">{t("motto")}</p>
        </div>
        {children}
        <div class="doorway-languages">
          {(Object.keys(LANGUAGES) as Language[]).map((code) => (
            <button
              key={code}
              type="button"
              lang={code}
              aria-pressed={language.value === code}
              onClick={() => chooseLanguage(code)}
            >
              {LANGUAGES[code]}
            </button>
          ))}
        </div>
      </div>
      <a class="button danger" href={href("farm", "emergency")}>
        <Siren size={20} />
        {t("emergency")}
      </a>
    </main>
  );
}
