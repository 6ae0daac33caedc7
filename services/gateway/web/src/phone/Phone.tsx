import { useEffect } from "preact/hooks";
import "./phone.css";
import { session } from "../session/session";
import { Failure, Spinner } from "../ui/Loaded";
import { lazy } from "../ui/lazy";
import { choosePlot, useChosenPlot } from "./data";
import { Emergency, EmergencyBar } from "./Emergency";
import { AddPlot } from "./flows/AddPlot";
import { HomeScreen, NoPlot, pageWords } from "./Home";

import { farmPath, farmRedirect } from "./links";
import { Menu } from "./Menu";
import { OnPlot } from "./OnPlot";
import { OutboxList } from "./offline/OutboxStatus";
import { Plots } from "./Plots";
import { Screen } from "./Screen";

const Talk = lazy(async () => (await import("./voice/Talk")).Talk);

/** The farmer's app. Its emergency screens need neither a user nor a plot. */
export function Phone() {
  const path = farmPath();
  const user = session.value;
  return (
    <div class="phone" onToggleCapture={showOpened}>
      {path[0] === "emergency" ? (
        <Emergency kind={path[1]} />
      ) : user ? (
        <Farm key={user.id} path={path} />
      ) : (
        <Screen title="Fieldnote">
          <Spinner />
        </Screen>
      )}
      <OutboxList />
      <EmergencyBar />
    </div>
  );
}

/** What unfolds at the foot of the screen would otherwise lie unseen under the emergency bar. */
function showOpened({ target }: Event): void {
  if (target instanceof HTMLDetailsElement && target.open)
    target.scrollIntoView({ block: "nearest" });
}

function Farm({ path }: { path: string[] }) {
  const [page, ...rest] = path;
  const { data: plot, error, reload } = useChosenPlot(!page);

  useEffect(() => {
    if (page !== "plot" || !rest[0]) return;
    choosePlot(rest[0]);
    farmRedirect(...rest.slice(1));
  }, [path.join("/")]);

  if (page === "menu") return <Menu />;
  if (page === "plots") return <Plots current={plot} />;
  if (page === "add") return <AddPlot given={rest} />;
  if ((page === "talk" || page === "type") && plot !== undefined) {
    return (
      <Screen title={pageWords(page)} about={plot?.name}>
        <Talk plot={plot} />
      </Screen>
    );
  }
  if (plot && page !== "plot") return <OnPlot plot={plot} path={path} />;
  return (
    <HomeScreen title="Fieldnote">
      <Failure error={error} retry={reload} />
      {plot === null ? <NoPlot /> : !error && <Spinner />}
    </HomeScreen>
  );
}
