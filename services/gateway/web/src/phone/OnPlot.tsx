import { History } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { day } from "../ui/format";
import { Failure, Loaded } from "../ui/Loaded";
import { words } from "../ui/language";
import { lazy } from "../ui/lazy";
import { local, type Overview, type Plot, readOverview, useCurrent } from "./data";
import { Advice, CheckSpray } from "./flows/CheckSpray";
import { LogSpray, Saved } from "./flows/LogSpray";
import { Home, HomeScreen, pageWords } from "./Home";
import { DoNotSpray } from "./offline/DoNotSpray";
import { todayIn } from "./pick/days";
import { FollowUp } from "./record/FollowUp";
import { Money } from "./record/Money";
import { Timeline } from "./record/Timeline";
import { Screen } from "./Screen";

const Bill = lazy(async () => (await import("./bills/Bill")).Bill);

const t = words({
  stale: { en: "As it was on {day}", hi: "{day} की जानकारी", te: "{day} నాటి సమాచారం" },
});

/** Every screen that is about the chosen plot. */
export function OnPlot({ plot, path }: { plot: Plot; path: string[] }) {
  const [page, ...rest] = path;
  const [subject = ""] = rest;
  // A conversation or a check changes the record too, so each new page reads it again.
  const loaded = useCurrent(() => readOverview(plot.id), [plot.id], page);
  const overview = loaded.data?.value;
  const stale = loaded.data?.stale && (
    <p class="phone-stale">
      <History size={18} /> {t("stale", { day: day(loaded.data.at) })}
    </p>
  );
  const reading = (title: string, show: (overview: Overview) => ComponentChildren) => (
    <Screen title={title} about={plot.name}>
      {stale}
      <Loaded of={loaded}>{({ value }) => show(value)}</Loaded>
    </Screen>
  );

  switch (page) {
    case "check":
      return <CheckSpray plot={plot} given={rest} />;
    case "advice":
      return subject ? (
        <Advice plot={plot} target={subject} />
      ) : (
        <CheckSpray plot={plot} given={[]} />
      );
    case "log":
      // Which day it is rests on the record's time zone.
      if (!overview && !loaded.error) return reading(pageWords(page), () => null);
      return <LogSpray plot={plot} today={todayIn(overview?.time_zone)} given={rest} />;
    case "saved":
    case "queued":
      return <Saved plot={plot} sent={page === "saved"} />;
    case "bill":
      return (
        <Screen title={pageWords(page)} about={plot.name}>
          <Bill key={plot.id} plot={plot} />
        </Screen>
      );
    case "avoid":
      return (
        <Screen title={pageWords(page)} about={plot.name}>
          <DoNotSpray plot={plot} />
        </Screen>
      );
    case "record":
      return reading(pageWords(page), (value) => <Timeline plot={plot} overview={value} />);
    case "money":
      return reading(pageWords(page), (value) => <Money overview={value} />);
    case "followup":
      return reading(pageWords(page), (value) => (
        <FollowUp key={subject} id={subject} plot={plot} overview={value} />
      ));
    default:
      return (
        <HomeScreen
          title={plot.name}
          about={[overview && local(overview.crop), plot.village].filter(Boolean).join(" · ")}
        >
          {stale}
          <Failure error={loaded.error} retry={loaded.reload} />
          <Home plot={plot} overview={overview} />
        </HomeScreen>
      );
  }
}
