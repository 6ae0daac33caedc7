import { BellOff } from "lucide-preact";
import { api, type Schema } from "../../api/client";
import { day } from "../../ui/format";
import { Empty, Loaded } from "../../ui/Loaded";
import { href } from "../../ui/route";
import { EvidenceDialog } from "../evidence/EvidenceDialog";
import { Page } from "../Page";
import { More, Section } from "../parts/Layout";
import { Opens } from "../parts/Opens";
import { usePages } from "../parts/usePages";
import { Schedules } from "./Schedules";
import { Watches } from "./Watches";

export default function Notices() {
  const notices = usePages((cursor) =>
    api.GET("/v1/notices", { params: { query: { cursor, order: "newest", limit: 25 } } }),
  );
  return (
    <Page title="Notices" about="What Fieldnote keeps an eye on for you, and what it has seen.">
      <div class="part-columns">
        <Section title="Latest">
          <Loaded of={notices}>
            {(found) =>
              found.length ? (
                <ul class="part-list">
                  {found.map((notice) => (
                    <li key={notice.id}>
                      <p>{notice.text}</p>
                      <div class="row spread small">
                        <time class="muted">{day(notice.raised_at)}</time>
                        <Cause of={notice} />
                      </div>
                    </li>
                  ))}
                </ul>
              ) : (
                <Empty icon={BellOff} title="No notices">
                  You are told here when a watched region changes or a belief turns.
                </Empty>
              )
            }
          </Loaded>
          <More of={notices} />
        </Section>
        <div class="stack">
          <Watches onChecked={notices.reload} />
          <Schedules />
        </div>
      </div>
    </Page>
  );
}

type Notice = Omit<Schema<"PublicNotice">, "watch">;

function Cause({ of: { market, follow_up, alert, evidence_ids } }: { of: Notice }) {
  const [evidenceId] = evidence_ids;
  if (market) return <a href={href("markets", "run", market.run_id)}>See the research</a>;
  if (follow_up) return <a href={href("plots", follow_up.plot_id)}>See the plot</a>;
  if (alert) return <a href={href("villages")}>See the villages</a>;
  if (!evidenceId) return null;
  return (
    <Opens dialog={(close) => <EvidenceDialog id={evidenceId} onClose={close} />}>
      See the evidence
    </Opens>
  );
}
