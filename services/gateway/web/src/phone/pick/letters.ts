/** A name is filed under its first letter, less any vowel sign, and every digit under "#". */
export function initial(name: string): string {
  const [first = "#"] = name.normalize("NFD").toUpperCase();
  return /\p{L}/u.test(first) ? first : "#";
}

/** Each item under the initial of each of its names. Indian scripts come before Latin. */
export function byInitial<T>(items: T[], names: (item: T) => string[]): Map<string, T[]> {
  const filed = new Map<string, T[]>();
  for (const item of items) {
    for (const letter of new Set(names(item).map(initial))) {
      filed.set(letter, [...(filed.get(letter) ?? []), item]);
    }
  }
  const rank = (letter: string) => (letter === "#" ? 2 : letter <= "Z" ? 1 : 0);
  return new Map([...filed].sort(([a], [b]) => rank(a) - rank(b) || (a < b ? -1 : 1)));
}
