import { ArrowLeft, House } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { words } from "../ui/language";
import { route } from "../ui/route";
import { farmHref } from "./links";
import { OutboxStatus } from "./offline/OutboxStatus";

const t = words({
  back: { en: "Back", hi: "पीछे", te: "వెనక్కి" },
  home: { en: "Home", hi: "होम", te: "హోమ్" },
});

interface Props {
  title: string;
  about?: string;
  /** The step before this one. Without it, the way back is home. */
  back?: string[];
  /** In place of the way back, as on the home screen. */
  start?: ComponentChildren;
  end?: ComponentChildren;
  children: ComponentChildren;
}

export function Screen({ title, about, back, start, end, children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = `${title} · Fieldnote`;
  }, [title]);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (!document.activeElement?.matches("input, textarea")) heading.current?.focus();
  }, [route.value.join("/")]);

  // Keyed, or one link would turn into the other under a finger that is already on its way.
  const home = (
    <a key="home" class="button" href={farmHref()} aria-label={t("home")}>
      <House size={26} />
    </a>
  );
  const stepBack = back && (
    <a key="back" class="button" href={farmHref(...back)} aria-label={t("back")}>
      <ArrowLeft size={26} />
    </a>
  );
  return (
    <>
      <header class="phone-header">
        {start ?? stepBack ?? home}
        <div>
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {about && <p>{about}</p>}
        </div>
        {end ?? (back && home)}
      </header>
      <OutboxStatus />
      <main class="stack">{children}</main>
    </>
  );
}
