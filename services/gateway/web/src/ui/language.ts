import { computed, effect, signal } from "@preact/signals";

export const LANGUAGES = { te: "తెలుగు", hi: "हिन्दी", en: "English" };
export type Language = keyof typeof LANGUAGES;

const isLanguage = (code: string | null): code is Language => !!code && code in LANGUAGES;
const chosen = localStorage.getItem("language");
const preferred = [chosen, ...navigator.languages.map((tag) => tag.slice(0, 2))];

const own = signal<Language>(preferred.find(isLanguage) ?? "en");

/** The desk is in English, dates and all, even for an officer who works the field in Telugu. */
export const atDesk = signal(false);
export const language = computed<Language>(() => (atDesk.value ? "en" : own.value));

export function chooseLanguage(code: Language): void {
  localStorage.setItem("language", code);
  own.value = code;
}

/** Takes effect unless the user has chosen one on this device. */
export function offerLanguage(code: Language): void {
  if (!localStorage.getItem("language")) chooseLanguage(code);
}

effect(() => {
  document.documentElement.lang = language.value;
});

/** A feature's sentences, each in every language. `{name}` stands for a value. */
export function words<Key extends string>(table: Record<Key, Record<Language, string>>) {
  return (key: Key, values: Record<string, string | number> = {}) =>
    table[key][language.value].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
