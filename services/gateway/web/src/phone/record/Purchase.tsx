import { ReceiptText, ShoppingBag, SprayCan } from "lucide-preact";
import type { Schema } from "../../api/client";
import { day, rupees } from "../../ui/format";
import { words } from "../../ui/language";
import { local } from "../data";
import { OPEN } from "../flows/answers";
import { farmHref } from "../links";
import { online } from "../offline/online";
import { Remove } from "./Remove";

const t = words({
  bought: { en: "Bought", hi: "खरीदा", te: "కొన్నారు" },
  log: { en: "I sprayed this", hi: "मैंने यह छिड़का", te: "ఇది కొట్టాను" },
  photo: { en: "See the bill", hi: "बिल देखें", te: "బిల్లు చూడండి" },
});

export function Purchase({ entry }: { entry: Schema<"PurchaseEntry"> }) {
  const { product, price, unused, sprayable, sprayed, photo_url } = entry;
  const name = local(entry.product_label);
  return (
    <details class="phone-fold">
      <summary>
        <span class="phone-mark warn">
          <ShoppingBag size={24} />
        </span>
        <span>
          {name} <small>{[t("bought"), price && rupees(price)].filter(Boolean).join(" · ")}</small>
        </span>
      </summary>
      <div class="stack">
        {sprayable && Boolean(!sprayed || unused) && (
          <a class="button" href={farmHref("log", OPEN, product, OPEN, String(unused || OPEN))}>
            <SprayCan size={24} /> {t("log")}
          </a>
        )}
        {photo_url && online.value && (
          <a class="button" href={photo_url} target="_blank" rel="noopener">
            <ReceiptText size={24} /> {t("photo")}
          </a>
        )}
        <Remove path={`/v1/purchases/${entry.id}`} name={`${name} · ${day(entry.day)}`} />
      </div>
    </details>
  );
}
