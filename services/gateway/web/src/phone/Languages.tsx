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
