import { History, Store, TextSearch } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Schema } from "../../api/client";
import { language, words } from "../../ui/language";
import { local } from "../data";
import { type Choices, findPest } from "./choices";
import { byInitial, initial } from "./letters";
import { Typed } from "./Typed";
import "./pick.css";

const t = words({
  recent: { en: "Used here before", hi: "पहले यहाँ डाली", te: "ఇక్కడ వాడినవి" },
  usual: { en: "Often sold for it", hi: "इसके लिए अक्सर बिकती हैं", te: "దీనికి తరచూ అమ్మేవి" },
  all: { en: "By first letter", hi: "पहले अक्षर से", te: "మొదటి అక్షరంతో" },
});

type Product = Schema<"ProductChoice">;

interface Props {
  choices: Choices;
  pest?: string;
  onPick: (name: string) => void;
}

export function PickProduct({ choices, pest = "", onPick }: Props) {
  const { recent } = choices;
  const isNew = ({ label }: Product) => !recent.some((one) => one.label.en === label.en);
  const usual = findPest(choices, pest)?.usual.filter(isNew) ?? [];
  const shelves = [
    { title: t("recent"), Icon: History, products: recent },
    { title: t("usual"), Icon: Store, products: usual },
  ].filter(({ products }) => products.length);
  return (
    <>
      {shelves.map(({ title, Icon, products }) => (
        <section key={title} class="pick-shelf">
          <h2>
            <Icon size={20} /> {title}
          </h2>
          <Tiles products={products} onPick={onPick} />
        </section>
      ))}
      <ByLetter products={choices.products} onPick={onPick} />
      <Typed onPick={onPick} />
    </>
  );
}

/** A pack is printed in Latin letters, so a product is filed under both of its names. */
function ByLetter({ products, onPick }: { products: Product[]; onPick: Props["onPick"] }) {
  const [letter, setLetter] = useState("");
  const found = useRef<HTMLHeadingElement>(null);
  const names = ({ label }: Product) => [local(label), label.en];
  const filed = useMemo(() => byInitial(products, names), [products, language.value]);
  useLayoutEffect(() => {
    found.current?.focus({ preventScroll: true });
    found.current?.scrollIntoView();
  }, [letter]);

  const filedAs = (product: Product) => names(product).find((one) => initial(one) === letter) ?? "";
  const listed = filed
    .get(letter)
    ?.sort((a, b) => filedAs(a).localeCompare(filedAs(b), language.value));
  return (
    <section class="pick-shelf">
      <h2>
        <TextSearch size={20} /> {t("all")}
      </h2>
      <div class="pick-letters">
        {[...filed.keys()].map((each) => (
          <button
            key={each}
            type="button"
            aria-pressed={each === letter}
            onClick={() => setLetter(each)}
          >
            {each}
          </button>
        ))}
      </div>
      {listed && (
        <>
          <h3 ref={found} tabIndex={-1}>
            {letter}
          </h3>
          <Tiles products={listed} onPick={onPick} />
        </>
      )}
    </section>
  );
}

const Tiles = ({ products, onPick }: { products: Product[]; onPick: Props["onPick"] }) => (
  <div class="phone-tiles">
    {products.map(({ name, label, contains }) => (
      <button key={name} type="button" class="phone-tile pick-product" onClick={() => onPick(name)}>
        <span>{local(label)}</span>
        {label[language.value] !== label.en && <small lang="en">{label.en}</small>}
        {contains && <small>{local(contains)}</small>}
      </button>
    ))}
  </div>
);
