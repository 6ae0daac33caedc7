import { Square, Volume2, VolumeX } from "lucide-preact";
import { useEffect, useId, useState } from "preact/hooks";
import { words } from "../../ui/language";
import { hush, speak, speaking } from "./speaking";
import "./speak.css";

const t = words({
  listen: { en: "Listen", hi: "सुनें", te: "వినండి" },
  stop: { en: "Stop", hi: "रोकें", te: "ఆపండి" },
  mute: {
    en: "There is no voice to read this aloud just now.",
    hi: "अभी इसे बोलकर सुनाने के लिए कोई आवाज़ नहीं है।",
    te: "ఇప్పుడు దీన్ని చదివి వినిపించడానికి వాయిస్ లేదు.",
  },
});

/** Reads a text aloud, with subtitles. With `auto` it starts by itself. */
export function Speak({ text, auto }: { text: string; auto?: boolean }) {
  const id = useId();
  const [mute, setMute] = useState(false);
  const said = speaking.value?.by === id ? speaking.value : null;

  function start() {
    setMute(false);
    // A browser may refuse to play before the first tap, which is no fault of the voice.
    speak(text, id).catch((error) => setMute(error.name !== "NotAllowedError"));
  }
  useEffect(() => {
    if (auto) start();
    return () => {
      if (speaking.value?.by === id) hush();
    };
  }, [text]);

  return (
    <div class="speak">
      <button type="button" onClick={said ? hush : start}>
        {said ? <Square size={20} fill="currentColor" /> : <Volume2 size={24} />}
        {t(said ? "stop" : "listen")}
      </button>
      {mute && (
        <p class="speak-mute small muted" role="status">
          <VolumeX size={18} />
          {t("mute")}
        </p>
      )}
      {/* A screen reader already has the text, and would talk over the voice. */}
      {said?.subtitle && (
        <p class="speak-subtitle" aria-hidden="true">
          {said.subtitle}
        </p>
      )}
    </div>
  );
}
