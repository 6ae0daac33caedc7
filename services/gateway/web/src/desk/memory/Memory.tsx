import { Brain } from "lucide-preact";
import { all, api, type Schema } from "../../api/client";
import { day } from "../../ui/format";
import { Empty, Loaded } from "../../ui/Loaded";
import { href } from "../../ui/route";
import { toast } from "../../ui/Toasts";
import { useLoad } from "../../ui/useLoad";
import { Page } from "../Page";
import { Few, Section } from "../parts/Layout";
import { Removal } from "../parts/Opens";

type Item = Schema<"PublicRemembered">;

const KINDS = [
  { kind: "preference", title: "Preferences", warning: "Later answers will no longer follow it." },
  {
    kind: "place",
    title: "Places",
    warning: "All that you looked at there is forgotten with it. The region itself stays.",
  },
  {
    kind: "task",
    title: "What you looked at",
    warning: "You will no longer be able to refer back to it in a new conversation.",
  },
];

const STAYS =
  "Your conversations, their evidence, your watches, the record of plots and the event log stay.";

export default function Memory() {
  const memory = useLoad(() =>
    all(({ limit, cursor = 0 }) =>
      api.GET("/v1/memory", { params: { query: { limit, cursor: Number(cursor) } } }),
    ),
  );
  function forgotten() {
    toast("Forgotten.");
    memory.reload();
  }
  const forget = (item_id: string) =>
    api.DELETE("/v1/memory/{item_id}", { params: { path: { item_id } } }).then(forgotten);
  const forgetAll = !!memory.data?.length && (
    <Removal
      alone
      verb="Forget"
      what="everything"
      warning={STAYS}
      act={() => api.DELETE("/v1/memory").then(forgotten)}
    />
  );

  return (
    <Page
      title="Memory"
      about="What Fieldnote remembers to know what you mean. It is never a result, and only you can see it."
      actions={forgetAll}
    >
      <Loaded of={memory}>
        {(items) =>
          items.length ? (
            KINDS.map(({ kind, ...words }) => (
              <Kind
                key={kind}
                {...words}
                items={items.filter((item) => item.kind === kind)}
                forget={forget}
              />
            ))
          ) : (
            <div class="card">
              <Empty icon={Brain} title="Nothing is remembered">
                <p>
                  <a href={href("ask")}>Ask about a place</a>, or say “always use acres”, and it
                  will be noted here.
                </p>
              </Empty>
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

interface KindProps {
  title: string;
  warning: string;
  items: Item[];
  forget: (id: string) => Promise<void>;
}

function Kind({ title, warning, items, forget }: KindProps) {
  if (!items.length) return null;
  return (
    <Section title={title}>
      <Few of={items} count={10}>
        {(some) => (
          <ul class="part-list">
            {some.map(({ id, text, noted_at }) => (
              <li key={id} class="row">
                <div>{text}</div>
                {noted_at && <time class="muted small">{day(noted_at)}</time>}
                <Removal
                  verb="Forget"
                  what={`“${text}”`}
                  warning={warning}
                  act={() => forget(id)}
                />
              </li>
            ))}
          </ul>
        )}
      </Few>
    </Section>
  );
}
