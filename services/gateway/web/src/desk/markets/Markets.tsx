import { ChartLine, Library, Search } from "lucide-preact";
import { api } from "../../api/client";
import { day, sentenceCase } from "../../ui/format";
import { Empty, Loaded } from "../../ui/Loaded";
import { href, route } from "../../ui/route";
import { Page } from "../Page";
import { More, Section, Table } from "../parts/Layout";
import { Opens } from "../parts/Opens";
import { usePages } from "../parts/usePages";
import { AddArticle } from "./AddArticle";
import { AddPrices } from "./AddPrices";
import { Confidence, Finding, Move } from "./beliefs";
import { ResearchForm } from "./ResearchForm";
import { RunPage } from "./RunPage";
import { Sources } from "./Sources";
import { TopicPage } from "./TopicPage";

export default function Markets() {
  const [, part, runId] = route.value;
  if (!part) return <Overview />;
  if (part === "sources") return <Sources />;
  return runId ? <RunPage key={runId} id={runId} /> : <TopicPage key={part} beliefId={part} />;
}

function Overview() {
  const actions = (
    <>
      <a class="button" href={href("markets", "sources")}>
        <Library size={17} /> Sources
      </a>
      <AddArticle />
      <AddPrices />
      <Opens class="primary" dialog={(close) => <ResearchForm onClose={close} />}>
        <Search size={17} /> Research a topic
      </Opens>
    </>
  );
  return (
    <Page title="Markets" about="What we believe, since when, and on whose word." actions={actions}>
      <Standing />
      <Runs />
    </Page>
  );
}

function Standing() {
  const beliefs = usePages((cursor) =>
    api.GET("/v1/beliefs", { params: { query: { cursor, limit: 49 } } }),
  );
  return (
    <Section title="Standing beliefs">
      <Loaded of={beliefs}>
        {(found) =>
          found.length ? (
            <Table
              heads={["Topic", "Belief", "Confidence", "Held since", "Newest source", "Sources>"]}
            >
              {found.map((belief) => (
                <tr key={belief.id}>
                  <th scope="row">
                    <a href={href("markets", belief.id)}>{sentenceCase(belief.topic)}</a>
                  </th>
                  <td>
                    <Move direction={belief.direction} />
                  </td>
                  <td>
                    <Confidence of={belief.confidence} />
                  </td>
                  <td>
                    <time>{day(belief.held_from)}</time>
                  </td>
                  <td>
                    <time>{day(belief.confirmed_on)}</time>
                  </td>
                  <td class="figure">{belief.source_ids.length}</td>
                </tr>
              ))}
            </Table>
          ) : (
            <Empty icon={ChartLine} title="No beliefs yet">
              Research a topic, such as onion prices. What passes the critic stands here until later
              news turns it.
            </Empty>
          )
        }
      </Loaded>
      <More of={beliefs} />
    </Section>
  );
}

function Runs() {
  const runs = usePages((cursor) =>
    api.GET("/v1/research", { params: { query: { cursor, order: "newest", limit: 8 } } }),
  );
  if (runs.data?.length === 0) return null;
  return (
    <Section title="Recent research">
      <Loaded of={runs}>
        {(found) => (
          <Table heads={["Topic", "Finding", "As of", "Asked"]}>
            {found.map((run) => (
              <tr key={run.id}>
                <th scope="row">
                  <a href={href("markets", "run", run.id)}>{sentenceCase(run.topic)}</a>
                </th>
                <td>
                  <Finding run={run} />
                </td>
                <td>
                  <time>{run.as_of ? day(run.as_of) : "–"}</time>
                </td>
                <td>
                  <time>{day(run.asked_at)}</time>
                  {run.schedule_id && ", by schedule"}
                </td>
              </tr>
            ))}
          </Table>
        )}
      </Loaded>
      <More of={runs} />
    </Section>
  );
}
