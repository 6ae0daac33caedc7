import { FileText, History as HistoryIcon, MapIcon, MessageSquare, SquarePen } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { session } from "../../session/session";
import { Failure } from "../../ui/Loaded";
import { lazy } from "../../ui/lazy";
import { href, redirect, route } from "../../ui/route";
import { useLoad } from "../../ui/useLoad";
import { DropZone } from "../map/DropZone";
import { type ImageryEvidence, shownEvidence } from "../map/state";
import { Composer } from "./Composer";
import { Conversation } from "./conversation";
import { History } from "./History";
import { clearSelection, select } from "./selection";
import { Thread } from "./Thread";
import "./talk.css";

const MapPane = lazy(async () => (await import("../map/MapPane")).MapPane);
const WIDE = matchMedia("(min-width: 901px)");

let latest: { conversation: Conversation; address: string; user?: string } | undefined;

/** `#/ask` goes on with the one that was last open, and `#/ask/new` starts another. */
function conversationAt(path: string[]): Conversation {
  const [address, user, [id]] = [path.join("/"), session.value?.id, path];
  const turnId = path[1] === "turn" ? path[2] : undefined;
  if (latest && latest.user === user) {
    const same = !id || id === latest.conversation.id.value || address === latest.address;
    latest.address = address;
    if (same) return latest.conversation;
  }
  if (latest) clearSelection();
  latest?.conversation.close();
  latest = { conversation: new Conversation(id === "new" ? undefined : id, turnId), address, user };
  return latest.conversation;
}

export default function Workspace() {
  const path = route.value[0] === "ask" ? route.value.slice(1) : [];
  const conversation = conversationAt(path);
  const id = conversation.id.value;
  useEffect(() => {
    if (id && id !== path.join("/")) redirect("ask", id);
  }, [id, path.join("/")]);

  const [, kind, selected] = path;
  const selecting = useLoad(async () => {
    if (selected && (kind === "plot" || kind === "region")) await select(kind, selected);
  }, [kind, selected]);

  const wide = useWide();
  const [front, setFront] = useState<"talk" | "map">("talk");
  const [mapWanted, setMapWanted] = useState(false);
  if (!mapWanted && (wide || front === "map")) setMapWanted(true);

  function show(evidence: ImageryEvidence) {
    // A copy, so that the map returns to it even if it is the one shown.
    shownEvidence.value = { ...evidence };
    setFront("map");
  }

  return (
    <DropZone>
      <div class="talk" data-front={front}>
        <Header conversation={conversation} />
        <div class="talk-column">
          <Thread key={conversation} conversation={conversation} onShow={show} />
          <Composer conversation={conversation}>
            <Failure error={selecting.error} retry={selecting.reload} />
          </Composer>
        </div>
        <div class="talk-map">{mapWanted && <MapPane />}</div>
        <button
          type="button"
          class="talk-switch"
          onClick={() => setFront(front === "map" ? "talk" : "map")}
        >
          {front === "map" ? <MessageSquare size={17} /> : <MapIcon size={17} />}
          {front === "map" ? "Conversation" : "Map"}
        </button>
      </div>
    </DropZone>
  );
}

function Header({ conversation }: { conversation: Conversation }) {
  const [listing, setListing] = useState(false);
  const id = conversation.id.value;
  const asked = conversation.turns.value?.[0]?.question;
  const title = asked ?? (id ? "Conversation" : "New conversation");
  return (
    <div class="talk-header">
      <button
        type="button"
        class="quiet"
        title="Conversations"
        aria-label="Conversations"
        onClick={() => setListing(true)}
      >
        <HistoryIcon size={19} />
      </button>
      <h1 title={title}>{title}</h1>
      {asked && (
        <a
          class="button quiet"
          href={`/v1/conversations/${id}/report.html`}
          target="_blank"
          rel="noreferrer"
          title="Report of this conversation"
          aria-label="Report of this conversation"
        >
          <FileText size={19} />
        </a>
      )}
      <a
        class="button quiet"
        href={href("ask", "new")}
        title="New conversation"
        aria-label="New conversation"
      >
        <SquarePen size={19} />
      </a>
      {listing && <History current={id} onClose={() => setListing(false)} />}
    </div>
  );
}

function useWide(): boolean {
  const [wide, setWide] = useState(WIDE.matches);
  useEffect(() => {
    const update = () => setWide(WIDE.matches);
    WIDE.addEventListener("change", update);
    return () => WIDE.removeEventListener("change", update);
  }, []);
  return wide;
}
