import { number } from "../../ui/format";

export const counted = (count: number, noun: string, plural = `${noun}s`) =>
  `${number(count)} ${count === 1 ? noun : plural}`;

export const percent = (share: number) => `${Math.round(share * 100)}%`;
