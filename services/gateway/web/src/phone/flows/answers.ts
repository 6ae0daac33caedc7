import { farmGo } from "../links";

/** In an address: a step that is still to be asked, and one that was passed over. */
export const OPEN = "-";
export const SKIPPED = "none";

export const isText = (text: string) => text !== OPEN && text.trim() !== "";
export const isAmount = (text: string) => text === SKIPPED || /^\d{1,8}(\.\d\d?)?$/.test(text);
export const amountOf = (text: string) => (text === SKIPPED ? undefined : Number(text));

/** A flow's answers, as its address holds them. The first that is missing or unfit is asked. */
export function readAnswers(flow: string, given: string[], tests: ((text: string) => boolean)[]) {
  const answers = tests.map((fits, index) =>
    fits(given[index] ?? OPEN) ? (given[index] as string) : OPEN,
  );
  const step = answers.includes(OPEN) ? answers.indexOf(OPEN) : answers.length;
  const withAnswer = (at: number, text: string) => [
    flow,
    ...answers.map((old, index) => (index === at ? text : old)),
  ];
  return {
    answers,
    step,
    back: step ? withAnswer(step - 1, OPEN) : undefined,
    reopened: (at: number) => withAnswer(at, OPEN),
    answer: (value: string | number | null) =>
      farmGo(...withAnswer(step, String(value ?? SKIPPED))),
  };
}
