import { useState } from "preact/hooks";
import { api, body, type Schema } from "../../api/client";
import { DAY_MS, dateOf, extent, timeOf } from "../../ui/axes";
import { sentenceCase } from "../../ui/format";
import { Failure, Spinner } from "../../ui/Loaded";
import { type Line, TimeChart } from "../../ui/TimeChart";
import { useLoad } from "../../ui/useLoad";
import { Filter } from "../parts/Field";
import { Section } from "../parts/Layout";
import { type Belief, MOVES } from "./beliefs";

type Series = Schema<"SeriesWithPrices">;

/** Shown before the first belief and after the last source, to see what led there and what followed. */
const MARGIN_MS = 21 * DAY_MS;
const SPANS = { "": "All of it", "365": "Last year", "90": "Last 90 days" };

interface Props {
  standing: Belief;
  /** Oldest first. */
  beliefs: Belief[];
  picked: number;
  onPick: (index: number) => void;
}

const nameOf = ({ market, variety, subject }: Series) =>
  [market ?? sentenceCase(subject), variety].filter(Boolean).join(", ");

export function BeliefChart({ standing, beliefs, picked, onPick }: Props) {
  const first = timeOf((beliefs[0] ?? standing).held_from) - MARGIN_MS;
  const prices = useLoad(() => {
    const params = { path: { belief_id: standing.id }, query: { from: dateOf(first) } };
    return body(api.GET("/v1/beliefs/{belief_id}/prices", { params }));
  });
  const series = prices.data?.items ?? [];
  const [seriesId, setSeriesId] = useState<string>();
  const [days, setDays] = useState("");
  const main = series.find(({ id }) => id === seriesId) ?? series[0];

  const newest = timeOf(standing.confirmed_on);
  const ends = [
    Math.min(newest + MARGIN_MS, Date.now()),
    newest,
    ...series.map(({ last }) => timeOf(last)),
  ];
  const [, end] = extent(ends);
  const earliest = main ? first : first + MARGIN_MS;
  const start = days ? Math.max(earliest, end - Number(days) * DAY_MS) : earliest;

  const comparable = series.filter((each) => each !== main && each.unit === main?.unit);
  const lines = (main ? [main, ...comparable] : []).map(
    (each): Line => ({
      name: nameOf(each),
      points: each.prices.map(({ date, price }) => ({ date, value: price })),
      tone: "ink",
      look: each === main ? undefined : "faint",
    }),
  );
  const choices = main && (
    <div class="row">
      <Filter
        label="Market"
        options={Object.fromEntries(series.map((each) => [each.id, nameOf(each)]))}
        chosen={main.id}
        onChoose={setSeriesId}
      />
      <Filter label="Period" options={SPANS} chosen={days} onChoose={setDays} />
    </div>
  );

  return (
    <Section title={`Beliefs against prices${main?.unit ? ` (${main.unit})` : ""}`} aside={choices}>
      {!prices.data && !prices.error ? (
        <div class="markets-waiting">
          <Spinner />
        </div>
      ) : (
        <TimeChart
          label={`Beliefs about ${standing.topic}, against prices`}
          height={main ? 340 : 130}
          period={[dateOf(start), dateOf(end)]}
          lines={lines}
          bands={beliefs.map(({ held_from, held_until, direction }) => ({
            from: held_from,
            to: held_until,
            label: MOVES[direction].label,
            tone: MOVES[direction].tone,
          }))}
          markers={beliefs.map(({ held_from, direction }, index) => {
            const { label, tone, icon: Icon } = MOVES[direction];
            return {
              date: held_from,
              label: `${index ? "Turned to" : "First believed"} ${label.toLowerCase()}`,
              tone,
              icon: <Icon size={15} strokeWidth={2.5} />,
              picked: index === picked,
              onPick: () => onPick(index),
            };
          })}
        />
      )}
      <Failure error={prices.error} retry={prices.reload} />
      {prices.data && !main && (
        <p class="muted small">
          No prices of {standing.subject} are stored for these dates. Add some to see the beliefs
          against them.
        </p>
      )}
    </Section>
  );
}
