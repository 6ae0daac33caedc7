import { language } from "./language";

const locale = () => `${language.value}-IN`;

export const number = (value: number, digits = 2) =>
  value.toLocaleString(locale(), { maximumFractionDigits: digits });

export const rupees = (value: number) => `₹${number(value)}`;

/** A date is shown as it is written, and a time on the reader's own day. */
export const day = (iso: string) =>
  new Date(iso.length === 10 ? `${iso}T00:00` : iso).toLocaleDateString(locale(), {
    day: "numeric",
    month: "short",
    year: "numeric",
  });

export const sentenceCase = (name: string) =>
  name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
