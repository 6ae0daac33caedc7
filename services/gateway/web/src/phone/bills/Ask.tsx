import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, body, type Schema } from "../../api/client";
import { Dialog } from "../../ui/Dialog";
import { Loaded } from "../../ui/Loaded";
import { language } from "../../ui/language";
import { useLoad } from "../../ui/useLoad";
import type { Plot } from "../data";
import { reached } from "../offline/online";
import { useChoices } from "../pick/choices";
import { PickDay } from "../pick/PickDay";
import { PickPest } from "../pick/PickPest";
import { PickProduct } from "../pick/PickProduct";
import { Verdict } from "../Verdict";
import { t } from "./words";

interface AboutPest {
  product: string;
  target?: string;
  onCheck: (check: Schema<"PublicJudgement">) => void;
}

/** The day of a bill, the product on a line, or the pest that a product is for. */
export type Question =
  | { today: string; onDay: (day: string) => void }
  | { onProduct: (name: string) => void }
  | AboutPest;

interface Props {
  plot: Plot;
  question: Question;
  onClose: () => void;
}

export function Ask({ plot, question, onClose }: Props) {
  const choices = useChoices(plot.id);
  const [pest, setPest] = useState<string>();
  const closing = (answer: (value: string) => void) => (value: string) => {
    answer(value);
    onClose();
  };
  const sheet = (title: string, content: ComponentChildren) => (
    <Dialog key={title} title={title} class="bill-sheet" onClose={onClose}>
      <div class="stack">{content}</div>
    </Dialog>
  );

  if ("onDay" in question) {
    return sheet(t("date"), <PickDay today={question.today} onPick={closing(question.onDay)} />);
  }
  if ("onProduct" in question) {
    const pick = closing(question.onProduct);
    return sheet(
      t("choose"),
      <Loaded of={choices}>{(all) => <PickProduct choices={all} onPick={pick} />}</Loaded>,
    );
  }
  const target = pest ?? question.target;
  if (target) return sheet(question.product, <Checked plot={plot} {...question} target={target} />);
  return sheet(
    t("whichPest"),
    <Loaded of={choices}>{(all) => <PickPest choices={all} onPick={setPest} />}</Loaded>,
  );
}

/** It sends no price: the money is already spent, so a block saves none. */
function Checked({ plot, product, target, onCheck }: Required<AboutPest> & { plot: Plot }) {
  const asked = { plot_id: plot.id, product, target, language: language.value };
  const check = useLoad(
    () => reached(body(api.POST("/v1/guard/checks", { body: asked }))),
    [asked],
  );
  useEffect(() => {
    if (check.data) onCheck(check.data);
  }, [check.data]);
  return <Loaded of={check}>{(judged) => <Verdict check={judged} />}</Loaded>;
}
