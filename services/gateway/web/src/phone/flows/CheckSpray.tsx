import { Lightbulb } from "lucide-preact";
import { api, body, isFinal } from "../../api/client";
import { Failure, Loaded, Spinner } from "../../ui/Loaded";
import { words } from "../../ui/language";
import { useLoad } from "../../ui/useLoad";
import type { Plot } from "../data";
import { farmHref } from "../links";
import { OfflineVerdict } from "../offline/OfflineVerdict";
import { online, reached } from "../offline/online";
import { pestLabel, productLabel, useChoices } from "../pick/choices";
import { Keypad } from "../pick/Keypad";
import { PickPest } from "../pick/PickPest";
import { PickProduct } from "../pick/PickProduct";
import { Screen } from "../Screen";
import { Verdict } from "../Verdict";
import { amountOf, isAmount, isText, OPEN, readAnswers } from "./answers";

const t = words({
  pest: { en: "For which pest?", hi: "किस कीट या रोग पर?", te: "ఏ పురుగు, తెగులుకు?" },
  product: { en: "Which product?", hi: "कौन-सी दवा?", te: "ఏ మందు?" },
  price: { en: "What is its price?", hi: "दाम कितना है?", te: "ధర ఎంత?" },
  result: { en: "The answer", hi: "जवाब", te: "సమాధానం" },
  advise: { en: "Tell me what suits", hi: "आप ही बताइए", te: "మీరే సూచించండి" },
});

const TITLES = ["pest", "product", "price", "result"] as const;

export function CheckSpray({ plot, given }: { plot: Plot; given: string[] }) {
  const { answers, step, back, answer } = readAnswers("check", given, [isText, isText, isAmount]);
  const [target = OPEN, product = OPEN, price = OPEN] = answers;
  const choices = useChoices(plot.id);
  const known = choices.data;
  const sofar = known && [plot.name, pestLabel(known, target), productLabel(known, product)];
  const about = step === 2 ? sofar?.slice(1) : sofar?.slice(0, step === 1 ? 2 : 1);
  return (
    <Screen title={t(TITLES[step] ?? "result")} about={about?.join(" · ") ?? plot.name} back={back}>
      {step === 0 && (
        <Loaded of={choices}>{(all) => <PickPest choices={all} onPick={answer} />}</Loaded>
      )}
      {step === 1 && (
        <>
          {online.value && (
            <a class="button info" href={farmHref("advice", target)}>
              <Lightbulb size={24} /> {t("advise")}
            </a>
          )}
          <Loaded of={choices}>
            {(all) => <PickProduct choices={all} pest={target} onPick={answer} />}
          </Loaded>
        </>
      )}
      {step === 2 && <Keypad onPick={answer} />}
      {step === 3 && (
        <Judged plot={plot} target={target} product={product} price={amountOf(price)} />
      )}
    </Screen>
  );
}

export const Advice = ({ plot, target }: { plot: Plot; target: string }) => (
  <Screen title={t("result")} about={plot.name} back={["check", target]}>
    <Judged plot={plot} target={target} />
  </Screen>
);

interface Question {
  target: string;
  product?: string;
  price?: number;
}

/** A check is never queued: a verdict that nobody saw would count as money saved. */
function Judged({ plot, ...question }: { plot: Plot } & Question) {
  const { target, product, price } = question;
  const asked = { plot_id: plot.id, target };
  const { data, error, reload } = useLoad(() => {
    const call = product
      ? api.POST("/v1/guard/checks", { body: { ...asked, product, price } })
      : api.POST("/v1/guard/advice", { body: asked });
    return reached(body(call));
  }, [plot.id, question]);

  if (data) return <Verdict check={data} speaks />;
  if (!error) return <Spinner />;
  const isRefused = isFinal(error);
  return (
    <>
      {product && !isRefused && <OfflineVerdict plot={plot} product={product} target={target} />}
      <Failure error={error} retry={reload} />
    </>
  );
}
