import { ChartLine, Newspaper } from "lucide-preact";
import { api } from "../../api/client";
import { day, sentenceCase } from "../../ui/format";
import { Empty, Loaded } from "../../ui/Loaded";
import { Page } from "../Page";
import { More, Section, Subpage } from "../parts/Layout";
import { Removal } from "../parts/Opens";
import { usePages } from "../parts/usePages";
import { counted } from "../parts/wording";
import { AddArticle } from "./AddArticle";
import { AddPrices } from "./AddPrices";
import { credit, SourceLink } from "./beliefs";

const newest = (cursor?: string) =>
  ({ params: { query: { cursor, order: "newest", limit: 25 } } }) as const;

export function Sources() {
  return (
    <Subpage of="markets">
      <Page title="Sources" about="What research has to go on. All staff share it.">
        <div class="part-columns">
          <Articles />
          <Prices />
        </div>
      </Page>
    </Subpage>
  );
}

function Articles() {
  const articles = usePages((cursor) => api.GET("/v1/sources", newest(cursor)));
  const remove = (source_id: string) =>
    api
      .DELETE("/v1/sources/{source_id}", { params: { path: { source_id } } })
      .then(articles.reload);
  return (
    <Section title="Articles" aside={<AddArticle onSaved={articles.reload} />}>
      <Loaded of={articles}>
        {(found) =>
          found.length ? (
            <ul class="part-list">
              {found.map((source) => (
                <li key={source.id} class="row">
                  <div>
                    <SourceLink source={source} />
                    <p class="muted small">{credit(source)}</p>
                  </div>
                  <Removal
                    verb="Remove"
                    what={`“${source.title}”`}
                    warning="No belief will cite it, and one that rested on it alone is withdrawn."
                    act={() => remove(source.id)}
                  />
                </li>
              ))}
            </ul>
          ) : (
            <Empty icon={Newspaper} title="No articles yet">
              Add your own, or let research gather them.
            </Empty>
          )
        }
      </Loaded>
      <More of={articles} />
    </Section>
  );
}

function Prices() {
  const series = usePages((cursor) => api.GET("/v1/prices", newest(cursor)));
  const remove = (series_id: string) =>
    api.DELETE("/v1/prices/{series_id}", { params: { path: { series_id } } }).then(series.reload);
  return (
    <Section title="Prices" aside={<AddPrices onSaved={series.reload} />}>
      <Loaded of={series}>
        {(found) =>
          found.length ? (
            <ul class="part-list">
              {found.map(({ id, subject, market, variety, days, first, last }) => {
                const name = [sentenceCase(subject), variety, market].filter(Boolean).join(", ");
                return (
                  <li key={id} class="row">
                    <div>
                      {name}
                      <p class="muted small">
                        {counted(days, "day")}, {day(first)} to {day(last)}
                      </p>
                    </div>
                    <Removal
                      verb="Remove"
                      what={name}
                      warning="Calls will no longer be checked or scored against these prices."
                      act={() => remove(id)}
                    />
                  </li>
                );
              })}
            </ul>
          ) : (
            <Empty icon={ChartLine} title="No prices yet">
              Calls are checked and scored against them.
            </Empty>
          )
        }
      </Loaded>
      <More of={series} />
    </Section>
  );
}
