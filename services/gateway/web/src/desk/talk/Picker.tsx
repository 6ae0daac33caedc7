import { Check, type LucideIcon } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { number } from "../../ui/format";
import { Empty } from "../../ui/Loaded";

export interface Item {
  id: string;
  name: string;
  detail?: string;
}

interface Props {
  /** In the plural. */
  what: string;
  icon: LucideIcon;
  items: Item[];
  current?: string;
  onPick: (item: Item) => void;
}

const [MOST_UNSEARCHED, MOST_SHOWN] = [12, 100];

/** One of many things, by its name. A long list can be searched. */
export function Picker({ what, icon, items, current, onPick }: Props) {
  const [search, setSearch] = useState("");
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => frame.current?.querySelector<HTMLElement>("input, button")?.focus(), []);
  const words = search.toLowerCase().split(/\s+/);
  const found = items.filter(({ name, detail = "" }) =>
    words.every((word) => `${name} ${detail}`.toLowerCase().includes(word)),
  );
  return (
    <div class="stack" ref={frame}>
      {items.length > MOST_UNSEARCHED && (
        <input
          type="search"
          aria-label={`Search ${what}`}
          placeholder={`Search ${what}`}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      {found.length === 0 && (
        <Empty icon={icon} title={search ? `No ${what} match.` : `No ${what} yet.`} />
      )}
      <ul class="talk-picker">
        {found.slice(0, MOST_SHOWN).map((item) => (
          <li key={item.id}>
            <button type="button" aria-current={item.id === current} onClick={() => onPick(item)}>
              <span>{item.name}</span>
              {item.id === current && <Check size={16} />}
              {item.detail && <small>{item.detail}</small>}
            </button>
          </li>
        ))}
      </ul>
      {found.length > MOST_SHOWN && (
        <p class="small muted">Search to reach the other {number(found.length - MOST_SHOWN)}.</p>
      )}
    </div>
  );
}
