import { CloudOff, Focus, ScanSearch, Sun, Trash2, ZoomIn } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { send, Unreachable } from "../../api/client";
import { Failure } from "../../ui/Loaded";
import { language } from "../../ui/language";
import { useLoad } from "../../ui/useLoad";
import type { Plot } from "../data";
import { online, reached } from "../offline/online";
import { Speak } from "../voice/Speak";
import { Confirm, type Ends } from "./Confirm";
import type { Draft } from "./entries";
import { Notice, Picture, Shutter } from "./parts";
import { discardPhoto, type Photo } from "./photos";
import { t } from "./words";

const TROUBLES = { dark: Sun, blurred: Focus, no_text: ZoomIn, no_products: ScanSearch };

interface Props extends Ends {
  plot: Plot;
  photo: Photo;
  onRetake: (file: File) => void;
  onLater: () => void;
}

async function read(photo: Photo): Promise<Draft> {
  const body = new FormData();
  body.set("plot_id", photo.plotId);
  body.set("language", language.peek());
  body.set("file", photo.jpeg, "bill.jpg");
  const draft: Draft = await (
    await send(new Request("/v1/bills", { method: "POST", body }))
  ).json();
  if (draft.trouble) await discardPhoto(photo);
  return draft;
}

export function Reading({ plot, photo, onRetake, onLater, ...ends }: Props) {
  const [attempt, setAttempt] = useState(0);
  const [byHand, setByHand] = useState(false);
  const { data: draft, error } = useLoad(() => reached(read(photo)), [attempt]);
  const retry = () => setAttempt(attempt + 1);
  const waits = error instanceof Unreachable;
  useEffect(() => {
    if (waits && online.value) retry();
  }, [online.value]);

  if (draft?.trouble && !byHand) {
    return (
      <>
        <Notice look="warn" icon={TROUBLES[draft.trouble]} title={t("unread")}>
          {t(draft.trouble)}
        </Notice>
        <Speak text={t(draft.trouble)} />
        <Shutter label={t("retake")} onTake={onRetake} onHand={() => setByHand(true)} />
      </>
    );
  }
  if (draft) return <Confirm plot={plot} photo={photo} draft={draft} {...ends} />;
  return (
    <>
      {waits ? (
        <Notice look="info" icon={CloudOff} title={t("kept")}>
          {t("keptWhy")}
        </Notice>
      ) : (
        <Failure error={error} retry={retry} />
      )}
      <div class="bill-preview" data-reading={!error}>
        <Picture photo={photo} />
      </div>
      {!error && (
        <p class="bill-how" role="status">
          {t("reading")}
        </p>
      )}
      <div class="phone-tiles">
        <button type="button" onClick={ends.onDiscard}>
          <Trash2 size={22} /> {t("discard")}
        </button>
        <button type="button" onClick={onLater}>
          {t("later")}
        </button>
      </div>
    </>
  );
}
