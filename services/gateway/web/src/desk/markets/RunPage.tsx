import { ChartLine, Check, Download } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api, body, type Schema } from "../../api/client";
import { day, sentenceCase } from "../../ui/format";
import { Failure, Loaded } from "../../ui/Loaded";
import { Prose } from "../../ui/Prose";
import { href } from "../../ui/route";
import { useAction } from "../../ui/useAction";
import { useLoad } from "../../ui/useLoad";
import { Page } from "../Page";
import { Few, Section, Subpage } from "../parts/Layout";
import { counted } from "../parts/wording";
import { Challenges, Confidence, Finding, Move, Quotes } from "./beliefs";

type Run = Schema<"Research">;

const STEPS = [
  ["gather", "Gather sources"],
  ["signals", "Read their signals"],
  ["insight", "Draft a call"],
  ["critic", "Challenge it"],
] as const;

export const loadRun = (inquiry_id: string) =>
  body(api.GET("/v1/research/{inquiry_id}", { params: { path: { inquiry_id } } }));

export function RunPage({ id }: { id: string }) {
  const run = useLoad(() => loadRun(id));
  return (
    <Subpage of="markets">
      <Loaded of={run}>
        {(found) => (
          <Page
            title={sentenceCase(found.topic)}
            about={`Research as of ${day(found.as_of ?? found.asked_at)}`}
            actions={<Links run={found} />}
          >
            {found.status === "pending" && <Running run={found} onNews={run.reload} />}
            {found.status === "failed" && <Failure error={new Error(found.text)} />}
            {found.status === "answered" && <Result run={found} />}
          </Page>
        )}
      </Loaded>
    </Subpage>
  );
}

function Links({ run }: { run: Run }) {
  const belief = run.beliefs?.[0];
  return (
    <>
      {run.finding && (
        <a class="button" href={`/v1/research/${run.id}/report.md`} download="research.md">
          <Download size={17} /> Report
        </a>
      )}
      {belief && (
        <a class="button primary" href={href("markets", belief.id)}>
          <ChartLine size={17} /> See its history
        </a>
      )}
    </>
  );
}

function Running({ run, onNews }: { run: Run; onNews: () => void }) {
  const [fraction, setFraction] = useState<number>();
  useEffect(() => {
    const stream = new EventSource(`/v1/research/${run.id}/events`);
    stream.addEventListener("progress", ({ data }) => {
      const progress = JSON.parse(data);
      setFraction(progress.fraction ?? undefined);
      if (progress.fraction === null) onNews();
    });
    for (const news of ["open", "done", "error"]) stream.addEventListener(news, onNews);
    return () => stream.close();
  }, []);
  const params = { path: { inquiry_id: run.id } };
  const cancel = useAction(() =>
    api.POST("/v1/research/{inquiry_id}/cancel", { params }).finally(onNews),
  );
  const current = STEPS.find(([step]) => !run.steps?.[step])?.[0];

  const stop = (
    <button type="button" aria-busy={cancel.busy} onClick={() => cancel.run()}>
      Cancel
    </button>
  );
  return (
    <Section title="Researching" aside={stop}>
      <ol class="markets-steps">
        {STEPS.map(([step, label], index) => (
          <li key={step} aria-current={step === current && "step"} data-done={!!run.steps?.[step]}>
            <span>{run.steps?.[step] ? <Check size={15} /> : index + 1}</span> {label}
            {step === current && <progress key={!fraction} aria-label={label} value={fraction} />}
          </li>
        ))}
      </ol>
      <p class="muted small">It goes on if you leave this page.</p>
      <Failure error={cancel.error} />
    </Section>
  );
}

function Result({ run }: { run: Run }) {
  const {
    beliefs = [],
    signals = [],
    sources = [],
    providers = [],
    warnings = [],
    overturned,
  } = run;
  return (
    <div class="part-columns">
      <div class="stack">
        <Section title="Finding" aside={<Finding run={run} />}>
          {beliefs.map((belief) => (
            <p key={belief.id} class="row">
              <a href={href("markets", belief.id)}>{sentenceCase(belief.topic)}</a>
              <Move direction={belief.direction} /> <Confidence of={belief.confidence} />
            </p>
          ))}
          <Prose text={run.recommendation ?? run.text} />
          {overturned && (
            <p class="muted">
              It turned what we had believed from {day(overturned.held_from)}:{" "}
              <Move direction={overturned.direction} />
            </p>
          )}
        </Section>
        {signals.length > 0 && (
          <Section
            title="What it weighed"
            aside={<span class="muted small">{counted(sources.length, "source")}</span>}
          >
            <Few of={signals} count={5}>
              {(some) => <Quotes of={some} />}
            </Few>
          </Section>
        )}
      </div>
      <div class="stack">
        {run.recommendation && (
          <Section title="Critique">
            {run.challenges?.length ? <Challenges of={run.challenges} /> : <p>{run.critique}</p>}
          </Section>
        )}
        <Section title="Where it looked">
          <ul class="part-list small">
            {providers.map(({ name, found, problem }) => (
              <li key={name} class="row">
                <div>
                  {sentenceCase(name)} <div class="muted">{problem}</div>
                </div>
                <span>{found} found</span>
              </li>
            ))}
          </ul>
          {warnings.map((warning) => (
            <p key={warning} class="part-note warn small">
              {warning}
            </p>
          ))}
        </Section>
      </div>
    </div>
  );
}
