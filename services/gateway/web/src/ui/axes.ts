export const DAY_MS = 86_400_000;

/** The start of a date's day, in UTC so that every day is equally long. */
export const timeOf = (iso: string) => Date.parse(iso.slice(0, 10));

export const dateOf = (time: number) => new Date(time).toISOString().slice(0, 10);

export const scale = (low: number, high: number, from: number, to: number) => (value: number) =>
  from + ((value - low) / (high - low)) * (to - from);

/** The least and the greatest. `Math.min(...values)` overflows the stack on a long series. */
export const extent = (values: number[]) =>
  values.reduce<[number, number]>(
    ([low, high], value) => [Math.min(low, value), Math.max(high, value)],
    [Infinity, -Infinity],
  );

/** Round values, about `count` steps apart, of which the outer two enclose `low` and `high`. */
export function valueTicks(low: number, high: number, count: number): number[] {
  const margin = low === high ? Math.abs(low) / 10 || 1 : 0;
  const rough = (high - low + 2 * margin) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const [first, last] = [Math.floor((low - margin) / step), Math.ceil((high + margin) / step)];
  return Array.from({ length: last - first + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(12)),
  );
}

/** At most `count` whole days, months or years between two times. */
export function timeTicks(start: number, end: number, count: number) {
  const tick = (time: number, parts: Intl.DateTimeFormatOptions) => ({
    time,
    label: new Date(time).toLocaleDateString("en-IN", { ...parts, timeZone: "UTC" }),
  });
  const rough = (end - start) / DAY_MS / count;
  const days = [1, 2, 7, 14].find((step) => step > rough);
  if (days) {
    return multiples(days * DAY_MS, start, end).map((time) =>
      tick(time, { day: "numeric", month: "short" }),
    );
  }
  const months = [1, 2, 3, 6].find((step) => step * 28 > rough) ?? 12 * Math.ceil(rough / 364);
  const monthOf = (time: number) =>
    new Date(time).getUTCFullYear() * 12 + new Date(time).getUTCMonth();
  return multiples(months, monthOf(start - 1) + 1, monthOf(end)).map((month) =>
    tick(Date.UTC(Math.floor(month / 12), month % 12), {
      month: months < 12 ? "short" : undefined,
      year: "numeric",
    }),
  );
}

function multiples(step: number, low: number, high: number): number[] {
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, n) => (first + n) * step);
}

/** Rising places, moved `gap` apart without passing `end`, or as far apart as there is room for. */
export function spaced(places: number[], gap: number, start: number, end: number): number[] {
  const step = Math.min(gap, (end - start) / Math.max(places.length - 1, 1));
  let last = -Infinity;
  return places.map((place, index) => {
    last = Math.min(Math.max(place, last + step), end - (places.length - 1 - index) * step);
    return last;
  });
}
