import {
  Bell,
  Brain,
  ChartLine,
  ClipboardList,
  LandPlot,
  MapIcon,
  MapPinned,
  Smartphone,
  Users,
} from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { SignOut } from "../session/SignOut";
import { Empty } from "../ui/Loaded";
import { atDesk } from "../ui/language";
import { lazy } from "../ui/lazy";
import { href, route } from "../ui/route";
import "./desk.css";

const PAGES = [
  { path: "ask", label: "Ask", icon: MapIcon, load: () => import("./talk/Workspace") },
  { path: "plots", label: "Plots", icon: LandPlot, load: () => import("./plots/Plots") },
  {
    path: "worklist",
    label: "Worklist",
    icon: ClipboardList,
    load: () => import("./worklist/Worklist"),
  },
  {
    path: "villages",
    label: "Villages",
    icon: MapPinned,
    load: () => import("./villages/Villages"),
  },
  { path: "markets", label: "Markets", icon: ChartLine, load: () => import("./markets/Markets") },
  { path: "notices", label: "Notices", icon: Bell, load: () => import("./notices/Notices") },
  { path: "memory", label: "Memory", icon: Brain, load: () => import("./memory/Memory") },
  { path: "people", label: "People", icon: Users, load: () => import("./people/People") },
].map((page) => ({ ...page, View: lazy(async () => (await page.load()).default) }));

export function Desk() {
  const page = PAGES.find(({ path }) => path === (route.value[0] ?? "ask"));
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    atDesk.value = true;
    return () => {
      atDesk.value = false;
    };
  }, []);
  useEffect(() => {
    document.title = `${page?.label ?? "Not found"} · Fieldnote`;
    main.current?.focus();
  }, [page]);

  return (
    <div class="desk">
      <nav aria-label="Pages">
        <img src="/icon.svg" alt="Fieldnote" width={40} height={40} />
        {PAGES.map((each) => (
          <a key={each.path} href={href(each.path)} aria-current={each === page && "page"}>
            <each.icon size={20} />
            {each.label}
          </a>
        ))}
        <a class="apart" href={href("farm")}>
          <Smartphone size={20} />
          Field
        </a>
        <SignOut />
      </nav>
      <main ref={main} tabIndex={-1}>
        {page ? <page.View /> : <Empty icon={MapIcon} title="There is no such page." />}
      </main>
    </div>
  );
}
