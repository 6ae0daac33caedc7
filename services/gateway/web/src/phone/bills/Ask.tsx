import { useState } from "preact/hooks";
import { api, body } from "../../api/client";
import { Dialog } from "../../ui/Dialog";
import { Loaded } from "../../ui/Loaded";
import { useLoad } from "../../ui/useLoad";
import type { Plot } from "../data";
import { reached } from "../offline/online";
import { useChoices } from "../pick/choices";
import { PickPest } from "../pick/PickPest";
import { PickProduct } from "../pick/PickProduct";
import { Verdict } from "../Verdict";
import { t } from "./words";

/** Which product a line is or, of a product, which pest it is for and what the guard says then. */
export type Question = { onProduct: (name: string) => void } | { product: string; target?: string };

interface Props {
  plot: Plot;
  question: Question;
  onClose: () => void;
}

export function Ask({ plot, question, onClose }: Props) {
  const choices = useChoices(plot.id);
  const [picked, setPicked] = useState<string>();
  if ("onProduct" in question) {
    const pick = (name: string) => {
      question.onProduct(name);
      onClose();
    };
    return (
      <Dialog title={t("choose")} class="bill-sheet" onClose={onClose}>
        <div class="stack">
          <Loaded of={choices}>{(all) => <PickProduct choices={all} onPick={pick} />}</Loaded>
        </div>
      </Dialog>
    );
  }
  const target = picked ?? question.target;
  return (
    <Dialog
      key={target}
      title={target ? question.product : t("whichPest")}
      class="bill-sheet"
      onClose={onClose}
    >
      <div class="stack">
        {target ? (
          <Checked plot={plot} product={question.product} target={target} />
        ) : (
          <Loaded of={choices}>{(all) => <PickPest choices={all} onPick={setPicked} />}</Loaded>
        )}
      </div>
    </Dialog>
  );
}

/** It sends no price: the money is already spent, so a block saves none. */
function Checked({ plot, product, target }: { plot: Plot; product: string; target: string }) {
  const asked = { plot_id: plot.id, product, target };
  const check = useLoad(
    () => reached(body(api.POST("/v1/guard/checks", { body: asked }))),
    [asked],
  );
  return <Loaded of={check}>{(judged) => <Verdict check={judged} />}</Loaded>;
}
