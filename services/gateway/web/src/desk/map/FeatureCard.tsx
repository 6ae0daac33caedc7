import { number, sentenceCase } from "../../ui/format";
import { CardHeading } from "./Legend";
import type { Found } from "./reads";
import { areaOf, inspected } from "./result";

/** A figure's name ends in its unit. */
function worded([name, value]: [string, number]): [string, string] {
  if (name === "confidence") return ["Confidence", `${number(100 * value, 0)}%`];
  if (name.endsWith("_ha")) return [sentenceCase(name.slice(0, -3)), areaOf(value)];
  if (name.endsWith("_percent"))
    return [`${sentenceCase(name.slice(0, -8))}, share`, `${number(value, 1)}%`];
  return [sentenceCase(name), number(value, 3)];
}

export function FeatureCard({ feature }: { feature: Found }) {
  return (
    <section class="map-feature map-card" aria-label="Chosen feature">
      <CardHeading title={feature.label} closing="Close" onClose={() => (inspected.value = null)} />
      <p class="muted">{feature.note}</p>
      <dl>
        {Object.entries(feature.figures)
          .map(worded)
          .map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd class="figure">{value}</dd>
            </div>
          ))}
      </dl>
    </section>
  );
}
