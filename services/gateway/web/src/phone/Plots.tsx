import { Plus, SearchX, Sprout } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, body } from "../api/client";
import { Empty, Loaded } from "../ui/Loaded";
import { words } from "../ui/language";
import { useLoad } from "../ui/useLoad";
import { isStaff, local, type Plot, readCatalogue, readOwnPlots } from "./data";
import { farmHref } from "./links";
import { reached } from "./offline/online";
import { Screen } from "./Screen";

export const plotWords = words({
  plots: { en: "Plots", hi: "खेत", te: "పొలాలు" },
  add: { en: "Add a plot", hi: "खेत जोड़ें", te: "పొలం చేర్చండి" },
  find: { en: "Plot, farmer or village", hi: "खेत, किसान या गाँव", te: "పొలం, రైతు లేదా ఊరు" },
  none: { en: "No plot was found.", hi: "कोई खेत नहीं मिला।", te: "పొలం ఏదీ దొరకలేదు." },
  more: { en: "Search to find the others.", hi: "बाकी के लिए खोजें।", te: "మిగతా వాటి కోసం వెతకండి." },
});

async function readPlots(search: string): Promise<{ items: Plot[]; next?: string | null }> {
  if (!isStaff()) return { items: (await readOwnPlots()).value };
  return reached(body(api.GET("/v1/plots", { params: { query: { search, limit: 30 } } })));
}

/** A farmer's own. Staff search all that they can see. */
export function Plots({ current }: { current?: Plot | null }) {
  const [search, setSearch] = useState("");
  const listed = useLoad(() => readPlots(search), [search]);
  const crops = useLoad(readCatalogue).data?.value.crops;
  const about = ({ crop, village, owner }: Plot) => {
    const named = crops?.find(({ name }) => name === crop);
    return [isStaff() && owner, named ? local(named.label) : crop, village].filter(Boolean);
  };
  return (
    <Screen title={plotWords("plots")}>
      {isStaff() && (
        <input
          type="search"
          maxLength={200}
          aria-label={plotWords("find")}
          placeholder={plotWords("find")}
          onInput={(event) => setSearch(event.currentTarget.value.trim())}
        />
      )}
      <Loaded of={listed}>
        {({ items, next }) => (
          <>
            {items.map((plot) => (
              <a
                key={plot.id}
                class="button phone-row"
                href={farmHref("plot", plot.id)}
                aria-current={plot.id === current?.id}
              >
                <span class="phone-mark good">
                  <Sprout size={24} />
                </span>
                <span>
                  {plot.name} <small>{about(plot).join(" · ")}</small>
                </span>
              </a>
            ))}
            {!items.length && <Empty icon={SearchX} title={plotWords("none")} />}
            {next && <p class="muted">{plotWords("more")}</p>}
          </>
        )}
      </Loaded>
      <a class="button phone-big" href={farmHref("add")}>
        <Plus size={26} /> {plotWords("add")}
      </a>
    </Screen>
  );
}
