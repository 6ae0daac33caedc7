import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  about?: ComponentChildren;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Page({ title, about, actions, children }: Props) {
  return (
    <div class="page stack">
      <div class="row spread">
        <div>
          <h1>{title}</h1>
          {about && <p class="muted">{about}</p>}
        </div>
        <div class="row">{actions}</div>
      </div>
      {children}
    </div>
  );
}
