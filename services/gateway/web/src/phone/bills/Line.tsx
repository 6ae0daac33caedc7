import { Bug, CopyCheck, Leaf, TextSearch } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api, body } from "../../api/client";
import { Failure } from "../../ui/Loaded";
import { language } from "../../ui/language";
import { useLoad } from "../../ui/useLoad";
import type { Plot } from "../data";
import { online, reached } from "../offline/online";
import { pestLabel, useChoices } from "../pick/choices";
import { Sign } from "../Sign";
import { verdictWords } from "../Verdict";
import type { Question } from "./Ask";
import { type Entry, shownCheck } from "./entries";
import { Field } from "./parts";
import { t } from "./words";

interface Props {
  plot: Plot;
  entry: Entry;
  onChange: (changes: Partial<Entry>) => void;
  onAsk: (question: Question) => void;
}

type Doubt = Entry["doubts"][number];

export function Line({ plot, entry, onChange, onAsk }: Props) {
  const [typing, setTyping] = useState(false);
  const correct = (field: Doubt, value: string | number | null) =>
    onChange({ [field]: value, doubts: entry.doubts.filter((doubt) => doubt !== field) });
  const amount = (field: "quantity" | "price", least: number, most: number, step: number) => (
    <Field label={t(field)} doubted={entry.doubts.includes(field)}>
      <input
        type="number"
        inputMode="decimal"
        {...{ min: least, max: most, step }}
        defaultValue={entry[field] ?? ""}
        onInput={({ currentTarget: { value } }) => correct(field, value ? Number(value) : null)}
      />
    </Field>
  );

  return (
    <section class="card stack bill-line" aria-label={entry.product || t("product")}>
      <label class="bill-include">
        <input
          type="checkbox"
          checked={entry.wanted}
          onChange={() => onChange({ wanted: !entry.wanted })}
        />
        <span>{entry.wanted ? t("include") : entry.product || t("include")}</span>
      </label>
      {entry.already_saved && (
        <p class="bill-repeat info">
          <CopyCheck size={22} /> {t("saved")}
        </p>
      )}
      {entry.wanted && (
        <>
          <div class="bill-product">
            <Field label={t("product")} doubted={entry.doubts.includes("product")}>
              <textarea
                required
                rows={Math.ceil(entry.product.length / 20) || 1}
                maxLength={200}
                spellcheck={false}
                value={entry.product}
                onInput={(event) => correct("product", event.currentTarget.value)}
                onFocus={() => setTyping(true)}
                onBlur={() => setTyping(false)}
              />
            </Field>
            <button
              type="button"
              aria-label={t("choose")}
              onClick={() => onAsk({ onProduct: (name) => correct("product", name) })}
            >
              <TextSearch size={26} />
            </button>
          </div>
          <div class="bill-amounts">
            <Field label={t("pack")} doubted={false}>
              <input
                maxLength={200}
                value={entry.pack}
                onInput={(event) => onChange({ pack: event.currentTarget.value })}
              />
            </Field>
            {amount("quantity", 0.001, 100_000, 0.001)}
            {amount("price", 0, 10_000_000, 0.01)}
          </div>
        </>
      )}
      {entry.screened === entry.product ? (
        <Warning plot={plot} entry={entry} onChange={onChange} onAsk={onAsk} />
      ) : (
        !typing && <Screening plot={plot} product={entry.product} onChange={onChange} />
      )}
    </section>
  );
}

/** A name that was corrected loses its verdict until the guard has seen it. */
function Screening({
  plot,
  product,
  onChange,
}: Omit<Props, "entry" | "onAsk"> & { product: string }) {
  const { data, error, reload } = useLoad(async () => {
    const asked = { plot_id: plot.id, product, language: language.peek() };
    return product.trim() ? reached(body(api.POST("/v1/guard/screenings", { body: asked }))) : null;
  }, [product, online.value]);
  useEffect(() => {
    if (data) onChange({ ...data, screened: product });
  }, [data]);
  return (
    <>
      <p class="muted">{t("unchecked")}</p>
      <Failure error={error} retry={reload} />
    </>
  );
}

function Pest({ plot, name }: { plot: Plot; name: string }) {
  const { data: choices } = useChoices(plot.id);
  return <strong>{choices ? pestLabel(choices, name) : name}</strong>;
}

function Warning({ plot, entry, onChange, onAsk }: Props) {
  const { product, needs_pest } = entry;
  const check = shownCheck(entry);
  const reasons = check?.reasons.filter(({ verdict }) => verdict === check.verdict);
  const ask = (target?: string) =>
    onAsk({ product, target, onCheck: (check) => onChange({ check }) });
  return (
    <>
      {check?.verdict && (
        <div class="bill-warning">
          <h3 class={`verdict-${check.verdict}`}>
            <Sign look={check.verdict} size={52} /> {verdictWords(check.verdict)}
          </h3>
          <p>
            {check.target && <Pest plot={plot} name={check.target} />}
            {reasons?.map(({ text }) => text).join(" ")}
          </p>
        </div>
      )}
      {check?.target && check.verdict !== "allow" && (
        <button type="button" onClick={() => ask(check.target)}>
          <Leaf size={24} /> {t("instead")}
        </button>
      )}
      {needs_pest && (
        <button type="button" class={check ? "" : "warn"} onClick={() => ask()}>
          <Bug size={24} /> {t(check?.target ? "otherPest" : "whichPest")}
        </button>
      )}
    </>
  );
}
