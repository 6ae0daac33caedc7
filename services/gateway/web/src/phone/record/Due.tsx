import { useState } from "preact/hooks";
import type { Schema } from "../../api/client";
import { queued } from "../offline/outbox";
import { Question, replyPath } from "./Question";

type DueQuestion = Schema<"DueQuestion">;

/** One follow-up at a time. One whose answer waits on this phone is not asked again. */
export function Due({ due, plotId }: { due: DueQuestion[]; plotId: string }) {
  const [held, setHeld] = useState<DueQuestion>();
  const [done, setDone] = useState<string[]>([]);
  const isOpen = (one: DueQuestion) =>
    !done.includes(one.id) && !queued.value.some(({ path }) => path === replyPath(one));
  const asked = held ?? due.find(isOpen);
  if (!asked) return null;
  return (
    <Question
      key={asked.id}
      about={asked}
      showsPlot={asked.plot_id !== plotId}
      onTouched={() => setHeld(asked)}
      onDone={() => {
        setDone([...done, asked.id]);
        setHeld(undefined);
      }}
    />
  );
}
