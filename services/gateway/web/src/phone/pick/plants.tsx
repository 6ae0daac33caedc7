/** What a disease, a weed or a lack looks like, on a square of 64. */

const GREEN = "#5aa843";
const VEIN = "#2c6b2a";

const Leaf = ({ fill = GREEN, vein = VEIN }) => (
  <>
    <path
      d="M32 4c14 10 20 22 17 33-2 9-10 14-17 15-7-1-15-6-17-15-3-11 3-23 17-33z"
      fill={fill}
      stroke={VEIN}
    />
    <path
      d="M32 10v50M22 22l10 8 10-8M19 34l13 8 13-8"
      fill="none"
      stroke={vein}
      stroke-width="1.6"
    />
  </>
);

const PLACES = [
  [26, 19],
  [39, 29],
  [22, 36],
  [38, 44],
  [28, 46],
  [36, 17],
  [44, 37],
  [25, 28],
];

const dotted = (count: number, radius: number, fill: string, rim: string) => (
  <>
    <Leaf />
    {PLACES.slice(0, count).map(([x, y]) => (
      <circle key={x} cx={x} cy={y} r={radius} fill={fill} stroke={rim} stroke-width="1.6" />
    ))}
  </>
);

const Soil = () => <path d="M4 56q28-9 56 0v8H4z" fill="#8a5f38" stroke="none" />;

export const PLANTS = {
  leaf: <Leaf />,
  spots: dotted(4, 3.6, "#5b3414", "#f3d34a"),
  mildew: dotted(8, 4.2, "#ffffffd9", "#ffffff66"),
  rust: dotted(8, 2, "#f07c16", "#b4561f"),
  mosaic: dotted(8, 4.6, "#f3dc45", "none"),
  lack: <Leaf fill="#efe36a" vein={GREEN} />,
  blight: (
    <>
      <Leaf />
      <path
        d="M32 4c14 10 20 22 17 33-7 3-6-8-13-9s-4-8-14-14z"
        fill="#7a4a21"
        stroke="#f3d34a"
        stroke-width="1.6"
      />
      <path
        d="M15 35c8-3 12 6 8 14-4-3-7-7-8-14z"
        fill="#7a4a21"
        stroke="#f3d34a"
        stroke-width="1.6"
      />
    </>
  ),
  miner: (
    <>
      <Leaf />
      <path
        d="M27 16c12 0 14 8 4 9s-14 9-3 9 17-5 15 3-17 2-16 9"
        fill="none"
        stroke="#fffbe6"
        stroke-width="2.5"
      />
    </>
  ),
  curl: (
    <g stroke={VEIN}>
      <path
        d="M30 52C12 46 10 30 20 18 28 6 48 6 50 18c-6 4-2 10-3 16-2 9-9 16-17 18z"
        fill="#a6c944"
      />
      <path d="M50 18c-1 10-15 9-14 1 1-4 6-4 7-1M20 18c7 6 3 11 5 15s-3 7-2 15" fill={GREEN} />
      <path d="M29 61c3-12 5-22 3-36" fill="none" stroke-width="1.6" />
    </g>
  ),
  wilt: (
    <g stroke="#6d6320">
      <Soil />
      <path
        d="M30 54V22c0-14 14-14 16-4M30 28c-4-6-10-6-12 0m12 10c3-5 8-5 10-1"
        fill="none"
        stroke-width="2.5"
      />
      <path
        d="M46 17c6 4 6 11 2 16-5-4-6-11-2-16zM18 27c4 5 3 13-2 18-4-6-3-13 2-18zM40 36c5 4 5 10 2 14-4-3-5-9-2-14z"
        fill="#c9b93f"
      />
    </g>
  ),
  rot: (
    <>
      <path d="M32 16V6M22 18l10-4 10 4" fill="none" stroke={VEIN} stroke-width="3" />
      <circle cx="32" cy="36" r="20" fill="#9cc957" stroke={VEIN} />
      <path
        d="M51 30a20 20 0 0 1-26 25c-2-8 6-9 7-16s11-12 19-9z"
        fill="#43290f"
        stroke="#a9713a"
        stroke-width="2"
      />
      <path d="M41 40v.1m4 3v.1m-7 4v.1" stroke="#fff" stroke-width="2.5" />
    </>
  ),
  root: (
    <>
      <path d="M0 26h64v38H0z" fill="#8a5f38" stroke="none" />
      <path
        d="M32 26V12m0 7c-9 0-12-5-12-9 8 0 12 4 12 9zm0-4c8 0 11-5 11-9-7 0-11 4-11 9z"
        fill="#c9b93f"
        stroke="#6d6320"
      />
      <path
        d="M32 26v30m0-24L19 44m13-7l13 11m-13-3l-7 9"
        fill="none"
        stroke="#f8ecc9"
        stroke-width="2"
      />
      <path d="M25 38v.1m14 5v.1m-7 7v.1m0-19v.1" stroke="#33200c" stroke-width="6.5" />
    </>
  ),
  weed: (
    <>
      <path
        d="M30 54C28 38 20 28 8 26c10 8 14 18 16 28zm1 0c-2-18-4-32-11-44 10 10 15 26 15 44zm2 0c0-18 4-32 13-42-5 14-7 28-8 42zm4 0c3-12 9-20 20-22-8 6-13 13-15 22z"
        fill={GREEN}
        stroke={VEIN}
      />
      <Soil />
    </>
  ),
  tracks: (
    <path
      d="M32 32c8 0 15 13 11 17-3 3-7 0-11 0s-8 3-11 0c-4-4 3-17 11-17zM16 25a4 6 0 1 0 .1 0zM26 14a4 6 0 1 0 .1 0zM38 14a4 6 0 1 0 .1 0zM48 25a4 6 0 1 0 .1 0z"
      fill="#5b3414"
    />
  ),
};
