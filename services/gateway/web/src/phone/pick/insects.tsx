/** Drawings on a square of 64, with the marks by which a farmer tells each in the field. */
import type { ComponentChildren } from "preact";

const DARK = "#33291c";

/** Draws the right half, and its mirror image. */
const Both = ({ children }: { children: ComponentChildren }) => (
  <>
    {children}
    <g transform="matrix(-1 0 0 1 64 0)">{children}</g>
  </>
);

const Legs = ({ d = "M34 25l9-4 3-6M35 31l11 1 4 4M35 37l8 7 2 8", colour = DARK }) => (
  <Both>
    <path d={d} fill="none" stroke={colour} stroke-width="1.6" />
  </Both>
);

const Eyes = ({ x, y, fill = DARK }: { x: number; y: number; fill?: string }) => (
  <Both>
    <circle cx={x} cy={y} r="1.5" fill={fill} stroke="none" />
  </Both>
);

const RINGS = [
  [11, 42],
  [17, 38],
  [23, 33],
  [30, 31],
  [37, 33],
  [43, 35],
  [49, 31],
];

const caterpillar = (skin: string, dots: string) => (
  <>
    {RINGS.map(([x, y]) => (
      <g key={x} transform={`translate(${x} ${y})`}>
        <path d="M1 5v5" stroke-width="2" />
        <circle r="6.5" fill={skin} />
        <circle cx="-2" cy="-2" r="1.3" fill={dots} stroke="none" />
      </g>
    ))}
    <circle cx="53" cy="25" r="6" fill="#7a4a21" />
    <circle cx="55" cy="24" r="1.4" fill="#fff" stroke="none" />
  </>
);

const hopper = (skin: string, spot: string) => (
  <>
    <Legs d="M36 21l8-3 2-4M37 27l9 1 2 4M37 32l10 8-1 13" />
    <path d="M32 9c6 0 9 5 9 11 0 14-4 28-9 37-5-9-9-23-9-37 0-6 3-11 9-11z" fill={skin} />
    <path d="M23.5 20h17M27 20l5 8 5-8M32 28v28" fill="none" />
    <Eyes x={38} y={14} />
    <Eyes x={35} y={43} fill={spot} />
  </>
);

export const INSECTS = {
  whitefly: (
    <>
      <Legs d="M34 15l5-7M35 22l9-3M35 25l11 3" />
      <ellipse cx="32" cy="30" rx="4.5" ry="15" fill="#f3d34a" />
      <Both>
        <path d="M33 22c9 2 19 16 18 27-1 7-11 8-15 1-3-6-4-18-3-28z" fill="#fff" />
        <path d="M35 27c5 6 8 14 9 22" fill="none" stroke="#cfd6d0" />
      </Both>
      <circle cx="32" cy="17" r="4.5" fill="#f3d34a" />
      <Eyes x={34.5} y={16} fill="#a8160d" />
    </>
  ),
  jassid: hopper("#c8ea6a", DARK),
  planthopper: hopper("#a9713a", "#e8cfa4"),
  aphid: (
    <>
      <Legs d="M34 14c3-7 12-6 17 1M37 24l10-2 3 4M40 32l10 3 2 6M40 40l8 6 1 9" />
      <Legs d="M38 47l3 9" />
      <path
        d="M32 17c6 0 12 13 12 22 0 8-6 13-12 15-6-2-12-7-12-15 0-9 6-22 12-22z"
        fill="#d8d53f"
      />
      <path d="M23 31q9 3 18 0M21 38q11 4 22 0M22 45q10 3 20 0" fill="none" stroke="#8d8a1c" />
      <circle cx="32" cy="17" r="5" fill="#d8d53f" />
      <Eyes x={35} y={16} />
    </>
  ),
  thrips: (
    <>
      <Legs d="M33 10l4-6M34 18l6-3M34 22l7 1" />
      <Both>
        <path d="M34 23l15 24" stroke="#fff6dc" stroke-width="3" />
        <path
          d="M37 28l6-1m-4 4l7-1m-5 4l8-1m-6 4l8-1m-6 4l8-1m-6 4l7 1m-6 2l4 4"
          stroke="#fff6dc"
        />
      </Both>
      <path d="M32 8c3 0 3 6 3 14 2 10 2 24-3 36-5-12-5-26-3-36 0-8 0-14 3-14z" fill="#6b431c" />
      <path d="M29 32h6m-6 5h6m-6 5h6m-5 5h4" stroke="#e0b565" />
    </>
  ),
  mealybug: (
    <>
      <Both>
        <path
          d="M36 15l3-6m1 11l6-4m-3 10l7-2m-6 8h7m-8 6l7 3m-9 3l6 5m-11-2l4 12"
          stroke="#fff"
          stroke-width="2.5"
        />
      </Both>
      <ellipse cx="32" cy="31" rx="13" ry="18" fill="#fdf3f1" stroke="#b9a3a0" />
      <path d="M23 20h18M20 26h24M19 32h26M20 38h24M24 44h16" stroke="#d9bdb9" stroke-width="1.6" />
    </>
  ),
  caterpillar: caterpillar("#b9dc52", DARK),
  pinkCaterpillar: caterpillar("#f7a8b4", "#c94f6b"),
  darkCaterpillar: caterpillar("#5d5140", "#f3d34a"),
  borer: (
    <>
      <path d="M20 2h22v60H20z" fill="#b7d977" stroke="#4f7a26" />
      <path d="M20 11h22M20 54h22" stroke="#4f7a26" stroke-width="2" />
      <ellipse cx="31" cy="35" rx="7" ry="11" fill={DARK} />
      <path d="M30 39c2-9 10-3 19-12" fill="none" stroke="#fff3d0" stroke-width="8" />
      <path d="M33 31l3 6m3-7l2 6m3-8l3 5" stroke="#c9b27c" />
      <circle cx="51" cy="25" r="4.5" fill="#9a4e1c" />
    </>
  ),
  beetle: (
    <>
      <Legs d="M34 13l6-7M37 23l9-3 3-5M40 32l10 1 3 5M40 42l8 5 1 8" />
      <circle cx="32" cy="16" r="5" fill={DARK} />
      <ellipse cx="32" cy="38" rx="12" ry="16" fill="#b4561f" />
      <ellipse cx="32" cy="23" rx="9" ry="5.5" fill="#5b2d12" />
      <path d="M32 28v26" />
    </>
  ),
  bug: (
    <>
      <Legs d="M34 12l8-6 6 2M37 22l9-3 3-3M40 31l10 1 3 5M39 40l9 6 1 9" />
      <path d="M32 9l5 8 7 7c0 14-4 26-12 32-8-6-12-18-12-32l7-7z" fill="#d6452b" />
      <path d="M21 24h22M25 24l7 11 7-11" fill="none" />
      <path d="M32 39l6 9-6 8-6-8z" fill={DARK} />
      <Eyes x={38} y={34} />
    </>
  ),
  fly: (
    <>
      <Legs />
      <ellipse cx="32" cy="40" rx="6" ry="11" fill="#c98a2c" />
      <Both>
        <path d="M34 26c10 0 22 9 20 15s-16-2-20-15z" fill="#e6f2f7" />
        <circle cx="35" cy="17" r="3.5" fill="#a8160d" />
      </Both>
      <ellipse cx="32" cy="26" rx="5.5" ry="7" fill="#4b4034" />
    </>
  ),
  termite: (
    <>
      <Legs d="M35 11l7-5M34 25l10-4 3-4M34 28l12 2 3 5M34 32l10 9 1 9" colour="#f1dfb4" />
      <ellipse cx="32" cy="44" rx="7" ry="12" fill="#f8ecc9" />
      <ellipse cx="32" cy="27" rx="4.5" ry="6" fill="#f8ecc9" />
      <circle cx="32" cy="16" r="6.5" fill="#d98d32" />
      <path d="M26 40h12m-13 5h14m-13 5h12" stroke="#c9b27c" />
    </>
  ),
  grub: (
    <>
      <path d="M42 19C14 8 8 52 41 46" fill="none" stroke="#fff3d8" stroke-width="14" />
      <path
        d="M42 19C14 8 8 52 41 46"
        fill="none"
        stroke="#d3bf94"
        stroke-width="14"
        stroke-linecap="butt"
        stroke-dasharray="1 5"
      />
      <path d="M38 26l-1 6m-4-8l-2 6" stroke="#b4561f" stroke-width="1.6" />
      <circle cx="46" cy="22" r="7" fill="#b4561f" />
    </>
  ),
  mite: (
    <>
      <Legs d="M36 24l5-9-1-7M39 27l10-6 2-6M40 35l11 2 4 6M38 41l8 7 1 8" colour="#ffb08a" />
      <circle cx="32" cy="21" r="4" fill="#e8502e" />
      <ellipse cx="32" cy="35" rx="11" ry="13" fill="#e8502e" />
      <Both>
        <ellipse cx="38" cy="34" rx="2.5" ry="4.5" fill="#6d1b0e" stroke="none" />
      </Both>
    </>
  ),
  rat: (
    <>
      <path d="M14 42C2 44 8 56 28 53" fill="none" stroke="#f0b9b0" stroke-width="2.5" />
      <path d="M12 44c-2-22 22-26 32-16l14 12c-8 5-30 5-46 4z" fill="#9b948b" />
      <circle cx="41" cy="26" r="5" fill="#f0b9b0" />
      <circle cx="48" cy="36" r="1.4" fill={DARK} />
    </>
  ),
  snail: (
    <>
      <path d="M7 48c14-6 34-2 38-18h7c2 10-2 18-10 18zM47 30l-2-9m6 9l4-8" fill="#e3cfa6" />
      <circle cx="27" cy="31" r="14" fill="#b9772f" />
      <path d="M27 31c5-1 4 7-2 6-8-2-5-14 4-13 8 2 9 12 5 18" fill="none" />
    </>
  ),
};
