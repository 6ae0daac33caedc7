import { signal } from "@preact/signals";
import { api, body, type Schema } from "../../api/client";
import { type Language, language } from "../../ui/language";

type Line = Schema<"SpokenLine">;
type Say = (line: Line, next?: Line) => Promise<void>;

const SCRIPT_WAIT_MS = 5000;
const RATE = 0.9;

/** One thing is said at a time. `by` is whoever asked for it. */
export const speaking = signal<{ by: unknown; subtitle: string } | null>(null);
let current: AbortController | undefined;

// A browser starts to list its voices when it is first asked.
globalThis.speechSynthesis?.getVoices();

export function hush(): void {
  current?.abort();
  speaking.value = null;
}

/** Resolves once the text has been said or hushed. Throws if there is no voice to say it in. */
export async function speak(text: string, by: unknown): Promise<void> {
  hush();
  current = new AbortController();
  const stop = current.signal;
  const code = language.value;
  speaking.value = { by, subtitle: "" };
  try {
    const lines = await script(text, code);
    const say = phoneVoice(code, stop) ?? serverVoice(code, stop);
    for (const [place, line] of lines.entries()) {
      if (stop.aborted) break;
      speaking.value = { by, subtitle: line.shown };
      await say(line, lines[place + 1]);
    }
  } catch (error) {
    if (!stop.aborted) throw error;
  } finally {
    if (!stop.aborted) speaking.value = null;
  }
}

/** Out of the server's reach, emergency steps must still be said, so they go as written. */
async function script(text: string, language: Language): Promise<Line[]> {
  const signal = AbortSignal.timeout(SCRIPT_WAIT_MS);
  return body(api.POST("/v1/speech/script", { body: { text, language }, signal })).then(
    (script) => script.lines,
    () => text.split(/(?<=[.?!।])\s+/).map((shown) => ({ shown, spoken: shown })),
  );
}

function phoneVoice(code: Language, stop: AbortSignal): Say | undefined {
  const voices = (globalThis.speechSynthesis?.getVoices() ?? []).filter(
    (voice) => voice.lang.split(/[-_]/)[0] === code && (voice.localService || navigator.onLine),
  );
  const voice = voices.find(({ lang }) => lang.endsWith("IN")) ?? voices[0];
  if (!voice) return undefined;
  stop.addEventListener("abort", () => speechSynthesis.cancel());

  const own: Say = ({ spoken }) =>
    new Promise((resolve, reject) => {
      const utterance = new SpeechSynthesisUtterance(spoken);
      Object.assign(utterance, { voice, lang: voice.lang, rate: RATE });
      utterance.onend = () => resolve();
      utterance.onerror = reject;
      speechSynthesis.speak(utterance);
    });
  // Android lists voices whose data it has never downloaded.
  const other = serverVoice(code, stop);
  return (line, next) => own(line).catch(() => other(line, next));
}

function serverVoice(language: Language, stop: AbortSignal): Say {
  const fetched = new Map<Line, Promise<Blob>>();
  function sound(line: Line): Promise<Blob> {
    const request = { body: { text: line.shown, language }, signal: stop };
    const blob =
      fetched.get(line) ?? body(api.POST("/v1/speech/audio", { ...request, parseAs: "blob" }));
    fetched.set(line, blob);
    return blob;
  }
  return async (line, next) => {
    const blob = await sound(line);
    // Fetched while this one plays. If that fails, it is reported in its turn.
    if (next) sound(next).catch(() => {});
    await play(blob, stop);
  };
}

function play(blob: Blob, stop: AbortSignal): Promise<void> {
  stop.throwIfAborted();
  const audio = new Audio(URL.createObjectURL(blob));
  stop.addEventListener("abort", () => audio.pause());
  return new Promise<void>((resolve, reject) => {
    audio.onended = audio.onpause = () => resolve();
    audio.onerror = reject;
    audio.play().catch(reject);
  }).finally(() => URL.revokeObjectURL(audio.src));
}
