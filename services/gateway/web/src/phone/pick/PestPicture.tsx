import type { Schema } from "../../api/client";
import { INSECTS } from "./insects";
import { PLANTS } from "./plants";

const DRAWINGS = { ...INSECTS, ...PLANTS };
type Drawing = keyof typeof DRAWINGS;
type Kind = Schema<"PestChoice">["kind"];

/** The first whose words are in the catalogue's name, and else the last. */
const BY_KIND: Record<Kind, [...[RegExp, Drawing][], Drawing]> = {
  insect: [
    [/whitefly/, "whitefly"],
    [/planthopper|pyrilla/, "planthopper"],
    [/jassid|leafhopper|mango hopper/, "jassid"],
    [/aphid/, "aphid"],
    [/thrips/, "thrips"],
    [/mealybug|scale/, "mealybug"],
    [/miner/, "miner"],
    [/pink bollworm/, "pinkCaterpillar"],
    [/armyworm|cutworm|tobacco caterpillar|spotted bollworm|hairy|spodoptera/, "darkCaterpillar"],
    [/(stem|shoot|top|stalk|root|trunk) borer/, "borer"],
    [/worm|caterpillar|borer|moth|looper|folder|webber|butterfly|sawfly/, "caterpillar"],
    [/beetle|weevil|hispa/, "beetle"],
    [/fly|midge|maggot/, "fly"],
    [/termite|^ant$/, "termite"],
    [/grub/, "grub"],
    [/bug/, "bug"],
    "leaf",
  ],
  fungus: [
    [/mildew|mould/, "mildew"],
    [/rust/, "rust"],
    [/wilt|damping/, "wilt"],
    [/(root|collar|stem|rhizome|basal) rot/, "root"],
    [/blight|blast|dieback|sheath/, "blight"],
    [/\brot\b|anthracnose/, "rot"],
    "spots",
  ],
  bacterium: [[/wilt/, "wilt"], [/\brot\b/, "rot"], [/blight/, "blight"], "spots"],
  virus: [[/curl|crinkle/, "curl"], "mosaic"],
  mite: ["mite"],
  nematode: ["root"],
  rodent: ["rat"],
  snail: ["snail"],
  weed: ["weed"],
  deficiency: ["lack"],
  disorder: ["lack"],
  animal: ["tracks"],
};

function drawingOf(name: string, kind: Kind): Drawing {
  const rule = BY_KIND[kind].find((one) => typeof one === "string" || one[0].test(name));
  return typeof rule === "string" ? rule : (rule?.[1] ?? "leaf");
}

interface Props {
  name?: string | null;
  kind?: Kind | null;
  size: number;
}

/** Its name is always beside it. A pest with no drawing of its own gets that of its like. */
export function PestPicture({ name, kind, size }: Props) {
  const drawing = name && kind ? drawingOf(name, kind) : "leaf";
  return (
    <svg
      class="pick-picture"
      data-on-leaf={drawing in INSECTS}
      width={size}
      height={size}
      viewBox="0 0 64 64"
      aria-hidden="true"
    >
      {DRAWINGS[drawing]}
    </svg>
  );
}
