const DAY_MS = 86_400_000;

/** The record's day, which is not that of a phone set to another zone. */
export function todayIn(timeZone?: string, now = new Date()): string {
  const parts = new Intl.DateTimeFormat("en", {
    timeZone,
    year: "numeric",
    month: "2-digit",
    day: "2-digit",
  }).formatToParts(now);
  const part = (type: string) => parts.find((one) => one.type === type)?.value;
  return `${part("year")}-${part("month")}-${part("day")}`;
}

export const daysBefore = (day: string, count: number) =>
  new Date(Date.parse(day) - count * DAY_MS).toISOString().slice(0, 10);

export const isDay = (text: string) =>
  /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;

/** The days of the month `back` months before that of `today`, up to today. */
export function monthOf(today: string, back: number): string[] {
  const first = new Date(`${today.slice(0, 8)}01`);
  first.setUTCMonth(first.getUTCMonth() - back);
  const start = first.toISOString().slice(0, 10);
  return Array.from({ length: 31 }, (_, index) => daysBefore(start, -index)).filter(
    (day) => day.startsWith(start.slice(0, 8)) && day <= today,
  );
}
