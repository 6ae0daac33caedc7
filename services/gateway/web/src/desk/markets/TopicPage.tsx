import { FileX, RefreshCw } from "lucide-preact";
import { useState } from "preact/hooks";
import { all, api, body } from "../../api/client";
import { day, sentenceCase } from "../../ui/format";
import { Empty, Loaded } from "../../ui/Loaded";
import { href } from "../../ui/route";
import { useLoad } from "../../ui/useLoad";
import { Page } from "../Page";
import { Section, Subpage } from "../parts/Layout";
import { Opens } from "../parts/Opens";
import { percent } from "../parts/wording";
import { AddArticle } from "./AddArticle";
import { AddPrices } from "./AddPrices";
import { BeliefChart } from "./BeliefChart";
import { type Belief, Challenges, MOVES } from "./beliefs";
import { ResearchForm } from "./ResearchForm";
import { loadRun } from "./RunPage";
import { Calls, Score } from "./TrackRecord";
import { type Turn, TurnOfMind } from "./TurnOfMind";

/** Oldest first. A topic also finds its parts, such as one town's prices, which are left out. */
async function loadHistory(belief_id: string) {
  const named = await body(api.GET("/v1/beliefs/{belief_id}", { params: { path: { belief_id } } }));
  const { topic } = named;
  const [beliefs, changes] = await Promise.all([
    all((page) => api.GET("/v1/beliefs", { params: { query: { ...page, topic, history: true } } })),
    all((page) => api.GET("/v1/beliefs/changes", { params: { query: { ...page, topic } } })),
  ]);
  const held = beliefs.filter((belief) => belief.topic === topic).reverse();
  const turns: Turn[] = [
    ...(await opening(held[0])),
    ...changes.filter(({ after }) => after.topic === topic),
  ];
  return { named, beliefs: held, turns };
}

/** A listed belief is as it ended. This is the first as it began, with the quotes of that day. */
async function opening(first?: Belief): Promise<Turn[]> {
  if (!first) return [];
  const query = { topic: first.topic, as_of: first.held_from, history: true };
  const begun = await all((page) =>
    api.GET("/v1/beliefs", { params: { query: { ...page, ...query } } }),
  );
  return [{ after: begun.findLast(({ topic }) => topic === first.topic) ?? first }];
}

export function TopicPage({ beliefId }: { beliefId: string }) {
  const history = useLoad(() => loadHistory(beliefId));
  return (
    <Subpage of="markets">
      <Loaded of={history}>{(found) => <History {...found} />}</Loaded>
    </Subpage>
  );
}

function History({ named, beliefs, turns }: Awaited<ReturnType<typeof loadHistory>>) {
  const { topic } = named;
  const [picked, pick] = useState(
    Math.max(
      0,
      beliefs.findLastIndex((each) => each.held_from <= named.held_from),
    ),
  );
  const [imports, setImports] = useState(0);
  const record = useLoad(
    () => body(api.GET("/v1/track-record", { params: { query: { topic } } })),
    [imports],
  );

  const [standing, turn] = [beliefs.at(-1), turns[picked]];
  if (!standing || !turn) {
    return (
      <Page title={sentenceCase(topic)}>
        <Empty icon={FileX} title="This belief is withdrawn">
          Its sources were removed.
        </Empty>
      </Page>
    );
  }
  const about = (
    <>
      Believed <strong>{MOVES[standing.direction].label.toLowerCase()}</strong> since{" "}
      {day(standing.held_from)}, with {percent(standing.confidence)} confidence.{" "}
      <a href={href("markets", "run", standing.run_id)}>Read the advice</a>
    </>
  );
  const actions = (
    <>
      <AddArticle />
      <AddPrices subject={named.subject} onSaved={() => setImports(imports + 1)} />
      <Opens class="primary" dialog={(close) => <ResearchForm topic={topic} onClose={close} />}>
        <RefreshCw size={17} /> Research again
      </Opens>
    </>
  );
  return (
    <Page title={sentenceCase(topic)} about={about} actions={actions}>
      <BeliefChart
        key={imports}
        standing={standing}
        beliefs={beliefs}
        picked={picked}
        onPick={pick}
      />
      <div class="part-columns">
        <TurnOfMind turn={turn} index={picked} count={beliefs.length} onPick={pick} />
        <div class="stack">
          <Section title="Track record">
            <Loaded of={record}>{(found) => <Score record={found} />}</Loaded>
          </Section>
          <Critique of={turn.after} />
        </div>
      </div>
      {record.data && <Calls record={record.data} topic={topic} />}
    </Page>
  );
}

function Critique({ of: belief }: { of: Belief }) {
  const run = useLoad(() => loadRun(belief.run_id), [belief.run_id]);
  const link = (
    <a class="small" href={href("markets", "run", belief.run_id)}>
      The whole run
    </a>
  );
  return (
    <Section title="Critique of this call" aside={link}>
      <Loaded of={run}>
        {({ challenges }) => (
          <Challenges of={challenges?.filter(({ call_id }) => call_id === belief.id)} />
        )}
      </Loaded>
    </Section>
  );
}
