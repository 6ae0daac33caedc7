import { ChevronRight, CircleCheck, CloudUpload, History, ReceiptText } from "lucide-preact";
import { useState } from "preact/hooks";
import { day } from "../../ui/format";
import { Failure, Spinner } from "../../ui/Loaded";
import { useAction } from "../../ui/useAction";
import { useLoad } from "../../ui/useLoad";
import type { Plot } from "../data";
import { farmHref } from "../links";
import { Confirm } from "./Confirm";
import { Notice, Picture, Shutter } from "./parts";
import { discardPhoto, keepPhoto, keptPhotos, type Photo } from "./photos";
import { Reading } from "./Reading";
import { redrawn } from "./shrinking";
import { t } from "./words";
import "./bills.css";

const MOST_KEPT = 20;

type Step =
  { at: "start" } | { at: "photo"; photo: Photo } | { at: "hand" } | { at: "saved"; sent: boolean };

/** From a photo of a bill or a pack to purchases, which are saved only once they are confirmed. */
export function Bill({ plot }: { plot: Plot }) {
  const [step, setStep] = useState<Step>({ at: "start" });
  const photo = step.at === "photo" ? step.photo : undefined;
  const leave = async (next: Step) => {
    if (photo) await discardPhoto(photo);
    setStep(next);
  };
  const take = useAction(async (file: File) => {
    if ((await keptPhotos()).length >= MOST_KEPT) throw new Error(t("full", { most: MOST_KEPT }));
    await leave({ at: "photo", photo: await keepPhoto(await redrawn(file), plot.id) });
  });
  const ends = {
    onSaved: (sent: boolean) => leave({ at: "saved", sent }),
    onDiscard: () => leave({ at: "start" }),
  };

  if (take.busy) return <Spinner />;
  if (step.at === "hand") return <Confirm plot={plot} {...ends} />;
  if (step.at === "saved") return <Saved sent={step.sent} onAnother={ends.onDiscard} />;
  return (
    <>
      <Failure error={take.error} />
      {photo ? (
        <Reading
          key={photo.key}
          plot={plot}
          photo={photo}
          onRetake={take.run}
          onLater={() => setStep({ at: "start" })}
          {...ends}
        />
      ) : (
        <>
          <Waiting plot={plot} onPick={(photo) => setStep({ at: "photo", photo })} />
          <div class="bill-frame">
            <ReceiptText size={96} strokeWidth={1.1} />
          </div>
          <p class="bill-how">{t("how")}</p>
          <Shutter label={t("camera")} onTake={take.run} onHand={() => setStep({ at: "hand" })} />
        </>
      )}
    </>
  );
}

function Waiting({ plot, onPick }: { plot: Plot; onPick: (photo: Photo) => void }) {
  const { data: photos = [] } = useLoad(keptPhotos);
  return photos
    .filter(({ plotId }) => plotId === plot.id)
    .map((photo) => (
      <button key={photo.key} type="button" class="phone-row warn" onClick={() => onPick(photo)}>
        <Picture photo={photo} class="bill-thumb" alt="" />
        <span>
          {t("waiting")}
          <small>{day(new Date(photo.takenAt).toISOString())}</small>
        </span>
        <ChevronRight size={26} />
      </button>
    ));
}

const Saved = ({ sent, onAnother }: { sent: boolean; onAnother: () => void }) => (
  <>
    <Notice look={sent ? "good" : "info"} icon={sent ? CircleCheck : CloudUpload} title={t("done")}>
      {sent ? t("noSpray") : t("queued")}
    </Notice>
    <a class="button phone-big primary" href={farmHref("record")}>
      <History size={26} /> {t("record")}
    </a>
    <button type="button" class="phone-big" onClick={onAnother}>
      <ReceiptText size={26} /> {t("another")}
    </button>
  </>
);
