import { SearchX } from "lucide-preact";
import { useRef } from "preact/hooks";
import { api, body, isFinal } from "../../api/client";
import { day, rupees } from "../../ui/format";
import { Empty, Failure, Spinner } from "../../ui/Loaded";
import { words } from "../../ui/language";
import { useLoad } from "../../ui/useLoad";
import { choosePlot, local, type Overview, type Plot } from "../data";
import { farmRedirect } from "../links";
import { reached } from "../offline/online";
import { replyWords } from "./outcomes";
import { type Asked, Question } from "./Question";
import { Remove } from "./Remove";

const t = words({
  gone: {
    en: "This spray is not in the record.",
    hi: "यह छिड़काव दर्ज नहीं है।",
    te: "ఈ పిచికారీ రికార్డులో లేదు.",
  },
  now: { en: "On record", hi: "दर्ज है", te: "రికార్డులో ఉన్నది" },
});

/** One spray, or one question about advice, as a reminder or the timeline links to it. */
export function FollowUp({ id, plot, overview }: { id: string; plot: Plot; overview: Overview }) {
  const sprays = overview.entries.filter((entry) => entry.kind === "spray");
  const found = [...sprays, ...overview.due].find((one) => one.id === id);
  const held = useRef<Asked>(undefined);
  const about = held.current ?? found;
  if (!about) return <Elsewhere id={id} plot={plot} />;
  const facts =
    found?.kind === "spray"
      ? [found.outcome && replyWords(found.outcome), found.cost && rupees(found.cost)].filter(
          Boolean,
        )
      : [];
  return (
    <>
      <Question
        about={about}
        showsPlot={about.plot_id !== plot.id}
        onTouched={() => (held.current = about)}
        onDone={() => farmRedirect()}
      />
      {facts.length > 0 && (
        <p class="card">
          <small>{t("now")}</small> <strong>{facts.join(" · ")}</strong>
        </p>
      )}
      {about.kind !== "advice" && (
        <Remove
          path={`/v1/treatments/${id}`}
          name={`${local(about.product_label)} · ${day(about.day)}`}
        />
      )}
    </>
  );
}

/** It may be on another plot, which is then chosen. */
function Elsewhere({ id, plot }: { id: string; plot: Plot }) {
  const params = { path: { treatment_id: id } };
  const { data, error, reload } = useLoad(async () => {
    const { plot_id } = await reached(body(api.GET("/v1/treatments/{treatment_id}", { params })));
    choosePlot(plot_id);
    return plot_id;
  }, [id]);
  const isGone = data === plot.id || isFinal(error);
  if (isGone) return <Empty icon={SearchX} title={t("gone")} />;
  return error ? <Failure error={error} retry={reload} /> : <Spinner />;
}
