import { Camera, Images, type LucideIcon, PenLine, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Photo } from "./photos";
import { t } from "./words";

interface ShutterProps {
  label: string;
  onTake: (file: File) => void;
  onHand: () => void;
}

export function Shutter({ label, onTake, onHand }: ShutterProps) {
  const source = (look: string, Icon: LucideIcon, name: string, capture?: "environment") => (
    <label class={`button bill-file ${look}`}>
      <Icon size={28} /> {name}
      <input
        type="file"
        class="visually-hidden"
        accept="image/*"
        capture={capture}
        onChange={({ currentTarget: { files } }) => files?.[0] && onTake(files[0])}
      />
    </label>
  );
  return (
    <>
      {source("phone-big primary", Camera, label, "environment")}
      <div class="phone-tiles">
        {source("phone-tile", Images, t("gallery"))}
        <button type="button" class="phone-tile" onClick={onHand}>
          <PenLine size={28} /> {t("byHand")}
        </button>
      </div>
    </>
  );
}

export function Picture({ photo, ...shown }: { photo: Photo; class?: string; alt?: string }) {
  const url = useMemo(() => URL.createObjectURL(photo.jpeg), [photo.key]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return <img src={url} alt={t("photo")} {...shown} />;
}

/** It takes the focus, since the control that led to it has gone. */
export function Heading({ children }: { children: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, [children]);
  return (
    <h2 ref={heading} tabIndex={-1}>
      {children}
    </h2>
  );
}

interface NoticeProps {
  look: "good" | "warn" | "info";
  icon: LucideIcon;
  title: string;
  children: string;
}

export const Notice = ({ look, icon: Icon, title, children }: NoticeProps) => (
  <div class={`bill-notice ${look}`}>
    <Icon size={64} strokeWidth={1.6} />
    <Heading>{title}</Heading>
    <p>{children}</p>
  </div>
);

interface FieldProps {
  label: string;
  doubted: boolean;
  children: ComponentChildren;
}

export const Field = ({ label, doubted, children }: FieldProps) => (
  // biome-ignore lint/a11y/noLabelWithoutControl: its control is among the children.
  <label class="bill-field" data-doubted={doubted}>
    <span>{label}</span>
    {children}
    {doubted && (
      <span class="bill-doubt">
        <TriangleAlert size={18} /> {t("doubt")}
      </span>
    )}
  </label>
);
