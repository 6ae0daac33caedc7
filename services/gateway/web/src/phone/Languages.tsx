import { api, body } from "../api/client";
import { chooseLanguage, LANGUAGES, type Language, language } from "../ui/language";

/** Each language names itself, so that anyone can find theirs. */
export const Languages = () => (
  <div class="phone-languages">
    {(Object.keys(LANGUAGES) as Language[]).map((code) => (
      <button
        key={code}
        type="button"
        lang={code}
        aria-pressed={code === language.value}
        onClick={() => chooseLanguage(code)}
      >
        {LANGUAGES[code]}
      </button>
    ))}
  </div>
);

/** Until a farmer chooses, the app speaks the language with which they were enrolled. */
export async function adoptEnrolledLanguage(): Promise<void> {
  if (localStorage.getItem("language")) return;
  const [own] = (await body(api.GET("/v1/farmers"))).items;
  if (own?.language && !localStorage.getItem("language")) chooseLanguage(own.language);
}
