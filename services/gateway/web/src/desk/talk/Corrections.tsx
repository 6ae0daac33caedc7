/** The dialogs that correct a chip. They send ids and dates, so no words can be misread. */

import { CalendarRange, MapPin, ScanSearch } from "lucide-preact";
import { useState } from "preact/hooks";
import { all, api, body, type Schema } from "../../api/client";
import type { Turn } from "../../api/turns";
import { Dialog } from "../../ui/Dialog";
import { day, number } from "../../ui/format";
import { Empty, Loaded } from "../../ui/Loaded";
import { useLoad } from "../../ui/useLoad";
import { targetName } from "../evidence/kinds";
import { Picker } from "./Picker";

export type OnCorrect = (caption: string, correction: Schema<"NewCorrection">) => void;

interface Props {
  turn: Turn;
  onCorrect: OnCorrect;
  onClose: () => void;
}

function useChoices({ id }: Turn) {
  const params = { path: { inquiry_id: id } };
  return useLoad(() => body(api.GET("/v1/turns/{inquiry_id}/choices", { params })), [id]);
}

function Place({ turn, onCorrect, onClose }: Props) {
  const places = useLoad(async () => {
    const regions = await all((query) => api.GET("/v1/regions", { params: { query } }));
    const names = new Map(regions.map(({ id, name }) => [id, name]));
    return regions
      .sort((one, other) => Number(!!one.parent_id) - Number(!!other.parent_id))
      .map(({ id, name, area_ha, parent_id }) => {
        const within = parent_id ? `in ${names.get(parent_id)} · ` : "";
        return { id, name, detail: `${within}${number(area_ha)} ha` };
      });
  });
  return (
    <Dialog title="Which place?" onClose={onClose}>
      <Loaded of={places}>
        {(items) => (
          <Picker
            what="regions"
            icon={MapPin}
            items={items}
            current={turn.interpretation?.region?.id}
            onPick={({ id, name }) =>
              onCorrect(`I meant ${name}`, { turn_id: turn.id, region_id: id })
            }
          />
        )}
      </Loaded>
    </Dialog>
  );
}

function Target({ turn, onCorrect, onClose }: Props) {
  const { target, analysis } = turn.interpretation ?? {};
  return (
    <Dialog title="What to measure?" onClose={onClose}>
      <Loaded of={useChoices(turn)}>
        {({ targets }) => (
          <Picker
            what="targets"
            icon={ScanSearch}
            items={targets.map((id) => ({ id, name: targetName(id) }))}
            current={target ?? analysis ?? undefined}
            onPick={({ id, name }) =>
              onCorrect(`I meant ${name.toLowerCase()}`, { turn_id: turn.id, target: id })
            }
          />
        )}
      </Loaded>
    </Dialog>
  );
}

function Dates({ turn, onCorrect, onClose }: Props) {
  const used = turn.interpretation?.dates ?? [];
  const correct = (dates: string[]) =>
    onCorrect(`I meant ${dates.map(day).join(" to ")}`, { turn_id: turn.id, dates });
  return (
    <Dialog title="Which dates?" onClose={onClose}>
      <Loaded of={useChoices(turn)}>
        {({ dates, date_count }) => {
          if (dates.length < date_count) {
            return (
              <Empty icon={CalendarRange} title="This place has too few scenes.">
                Drop scenes of it on the map, or correct the place.
              </Empty>
            );
          }
          if (date_count > 1) return <Span dates={dates} used={used} onPick={correct} />;
          return (
            <Picker
              what="dates"
              icon={CalendarRange}
              items={dates.toReversed().map((id) => ({ id, name: day(id) }))}
              current={used[0]}
              onPick={({ id }) => correct([id])}
            />
          );
        }}
      </Loaded>
    </Dialog>
  );
}

function Span(props: { dates: string[]; used: string[]; onPick: (dates: string[]) => void }) {
  const { dates, used } = props;
  const [starts, initial] = [dates.slice(0, -1), used[0] ?? ""];
  const [start, setStart] = useState(starts.includes(initial) ? initial : (starts[0] ?? ""));
  const [wanted, setWanted] = useState(used.at(-1) ?? "");
  const ends = dates.filter((date) => date > start);
  const end = ends.includes(wanted) ? wanted : (ends.at(-1) ?? "");
  const field = (label: string, value: string, among: string[], set: (date: string) => void) => (
    <label>
      {label}
      <select value={value} onChange={(event) => set(event.currentTarget.value)}>
        {among.map((date) => (
          <option key={date} value={date}>
            {day(date)}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        props.onPick([start, end]);
      }}
    >
      <p class="muted">These are the dates of the scenes that reach this place.</p>
      <div class="talk-span">
        {field("From", start, starts, setStart)}
        {field("To", end, ends, setWanted)}
      </div>
      <div class="row end">
        <button type="submit" class="primary">
          Ask again
        </button>
      </div>
    </form>
  );
}

export const CORRECTORS = { place: Place, dates: Dates, target: Target };
