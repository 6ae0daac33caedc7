import { Check, MapPin, Sprout } from "lucide-preact";
import { all, api, type Schema } from "../../api/client";

import { Failure, Loaded } from "../../ui/Loaded";
import { words } from "../../ui/language";
import { toast } from "../../ui/Toasts";
import { useAction } from "../../ui/useAction";
import { useLoad } from "../../ui/useLoad";
import { choosePlot, isStaff, local, type Plot, readCatalogue, readOwnPlots } from "../data";
import { farmRedirect } from "../links";
import { kept } from "../offline/kept";
import { submit } from "../offline/outbox";
import { More } from "../pick/More";
import { Typed } from "../pick/Typed";
import { Screen } from "../Screen";
import { isText, readAnswers } from "./answers";
import "../pick/pick.css";
import "./flows.css";

const t = words({
  crop: { en: "Which crop?", hi: "कौन-सी फ़सल?", te: "ఏ పంట?" },
  review: { en: "Is this right?", hi: "क्या यह सही है?", te: "ఇది సరేనా?" },
  name: { en: "Plot's name", hi: "खेत का नाम", te: "పొలం పేరు" },
  numbered: { en: "Plot {n}", hi: "खेत {n}", te: "పొలం {n}" },
  village: { en: "Village", hi: "गाँव", te: "ఊరు" },
  acres: { en: "Acres, if known", hi: "एकड़, अगर पता हो", te: "ఎకరాలు, తెలిస్తే" },
  save: { en: "Yes, save", hi: "हाँ, दर्ज करें", te: "అవును, నమోదు చేయి" },
  queued: {
    en: "The plot will be added when there is a network.",
    hi: "नेटवर्क आने पर खेत जुड़ जाएगा।",
    te: "నెట్‌వర్క్ వచ్చాక పొలం చేరుతుంది.",
  },
});

const COMMON = [
  "cotton",
  "rice",
  "chilli",
  "maize",
  "wheat",
  "tomato",
  "groundnut",
  "soybean",
  "pigeon pea",
  "chickpea",
  "sugarcane",
  "onion",
];

async function readOptions() {
  const { crops } = (await readCatalogue()).value;
  const listVillages = () => all((query) => api.GET("/v1/villages", { params: { query } }));
  const villages = await kept("villages", listVillages).then(
    ({ value }) => value,
    () => [],
  );
  const rank = ({ name }: Schema<"Choice">) =>
    COMMON.includes(name) ? COMMON.indexOf(name) : COMMON.length;
  return {
    crops: [...crops].sort((a, b) => rank(a) - rank(b)),
    village: isStaff() ? undefined : villages[0]?.name,
    number: (await readOwnPlots()).value.length + 1,
  };
}

export function AddPlot({ given }: { given: string[] }) {
  const { answers, step, back, answer } = readAnswers("add", given, [isText]);
  const options = useLoad(readOptions);
  return (
    <Screen title={t(step ? "review" : "crop")} back={back}>
      <Loaded of={options}>
        {({ crops, ...defaults }) =>
          step ? (
            <Details crop={answers[0] ?? ""} crops={crops} {...defaults} />
          ) : (
            <>
              <More items={crops} first={COMMON.length} class="phone-tiles">
                {({ name, label }) => (
                  <button
                    key={name}
                    type="button"
                    class="phone-tile pick-product"
                    onClick={() => answer(name)}
                  >
                    <span>{local(label)}</span>
                  </button>
                )}
              </More>
              <Typed onPick={answer} />
            </>
          )
        }
      </Loaded>
    </Screen>
  );
}

function Details(props: { crop: string } & Awaited<ReturnType<typeof readOptions>>) {
  const { crop } = props;
  const listed = props.crops.find(({ name }) => name === crop);
  const save = useAction(async (fields: FormData) => {
    const [name = "", village = "", acres] = ["name", "village", "acres"].map((field) =>
      String(fields.get(field)),
    );
    const json: Schema<"NewPlot"> = { name, village, crop, area_acres: Number(acres) || undefined };
    const added = await submit<Plot>({ label: name, method: "POST", path: "/v1/plots", json });
    if (added.sent) choosePlot(added.result.id);
    else toast(t("queued"));
    farmRedirect();
  });
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        save.run(new FormData(event.currentTarget));
      }}
    >
      <p class="card phone-row flow-line">
        <span class="phone-mark good">
          <Sprout size={26} />
        </span>
        <strong>{listed ? local(listed.label) : crop}</strong>
      </p>
      <label>
        {t("name")}
        <input
          name="name"
          required
          maxLength={200}
          defaultValue={t("numbered", { n: props.number })}
        />
      </label>
      <label>
        <span class="row">
          <MapPin size={18} /> {t("village")}
        </span>
        <input name="village" required maxLength={200} defaultValue={props.village} />
      </label>
      <label>
        {t("acres")}
        <input name="acres" type="number" inputMode="decimal" min={0.01} max={10000} step="any" />
      </label>
      <Failure error={save.error} />
      <button type="submit" class="phone-big primary" aria-busy={save.busy}>
        <Check size={30} /> {t("save")}
      </button>
    </form>
  );
}
