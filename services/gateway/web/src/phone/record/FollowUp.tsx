import { SearchX, Trash2 } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { api, body, Problem } from "../../api/client";
import { FormDialog } from "../../ui/Dialog";
import { day, rupees } from "../../ui/format";
import { Empty, Failure, Spinner } from "../../ui/Loaded";
import { words } from "../../ui/language";
import { useLoad } from "../../ui/useLoad";
import { choosePlot, local, type Overview, type Plot } from "../data";
import { farmRedirect } from "../links";
import { reached } from "../offline/online";
import { submit } from "../offline/outbox";
import { replyWords } from "./outcomes";
import { type Asked, Question } from "./Question";

const t = words({
  gone: {
    en: "This spray is not in the record.",
    hi: "यह छिड़काव दर्ज नहीं है।",
    te: "ఈ పిచికారీ రికార్డులో లేదు.",
  },
  now: { en: "On record", hi: "दर्ज है", te: "రికార్డులో ఉన్నది" },
  remove: { en: "Entered by mistake", hi: "गलती से दर्ज हुआ", te: "పొరపాటున నమోదైంది" },
  sure: { en: "Remove this spray?", hi: "यह छिड़काव हटाएँ?", te: "ఈ పిచికారీని తీసివేయాలా?" },
  yes: { en: "Yes, remove", hi: "हाँ, हटाएँ", te: "అవును, తీసివేయి" },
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
      {about.kind !== "advice" && <Remove spray={about} />}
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
  const isGone = data === plot.id || (error instanceof Problem && error.status < 500);
  if (isGone) return <Empty icon={SearchX} title={t("gone")} />;
  return error ? <Failure error={error} retry={reload} /> : <Spinner />;
}

function Remove({ spray }: { spray: Asked }) {
  const [asking, setAsking] = useState(false);
  const named = `${local(spray.product_label)} · ${day(spray.day)}`;
  async function remove() {
    await submit({
      label: `${t("remove")}: ${named}`,
      method: "DELETE",
      path: `/v1/treatments/${spray.id}`,
    });
    farmRedirect("record");
  }
  return (
    <>
      <button type="button" class="quiet" onClick={() => setAsking(true)}>
        <Trash2 size={22} /> {t("remove")}
      </button>
      {asking && (
        <FormDialog
          title={t("sure")}
          verb={t("yes")}
          danger
          onSubmit={remove}
          onClose={() => setAsking(false)}
        >
          <p>{named}</p>
        </FormDialog>
      )}
    </>
  );
}
