/** Recording, in whichever format the browser has. */

/** The server hears thirty seconds at most, and a timer may fire late. */
export const MOST_SECONDS = 28;
const BITS_A_SECOND = 32_000;
const TICK_MS = 80;
const QUIETEST_DB = -55;
/** Filters made for calls swallow the first syllables. */
const UNFILTERED = { channelCount: 1, noiseSuppression: false, echoCancellation: false };

export type Obstacle = "insecure" | "denied" | "missing";

export interface Recorder {
  /** Settles after `stop`, when time is up, or when a phone call takes the microphone. */
  sound: Promise<Blob>;
  stop: () => void;
}

export function obstacle(error?: Error): Obstacle | undefined {
  if (!isSecureContext) return "insecure";
  if (!navigator.mediaDevices || !globalThis.MediaRecorder) return "missing";
  return error && (error.name === "NotAllowedError" ? "denied" : "missing");
}

/** `onTick` gets the loudness, from 0 to 1, and the seconds so far. */
export async function record(onTick: (level: number, seconds: number) => void): Promise<Recorder> {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: UNFILTERED });
  const recorder = new MediaRecorder(stream, { audioBitsPerSecond: BITS_A_SECOND });
  const context = new AudioContext();
  const analyser = context.createAnalyser();
  context.createMediaStreamSource(stream).connect(analyser);

  const stop = () => recorder.state !== "inactive" && recorder.stop();
  const started = performance.now();
  const ticker = setInterval(() => {
    const seconds = (performance.now() - started) / 1000;
    if (seconds >= MOST_SECONDS) stop();
    else onTick(loudness(analyser), seconds);
  }, TICK_MS);

  const pieces: Blob[] = [];
  recorder.ondataavailable = ({ data }) => pieces.push(data);
  const sound = new Promise<Blob>((resolve) => {
    recorder.onstop = () => {
      clearInterval(ticker);
      for (const track of stream.getTracks()) track.stop();
      context.close();
      resolve(new Blob(pieces, { type: pieces[0]?.type }));
    };
  });
  recorder.start();
  return { sound, stop };
}

function loudness(analyser: AnalyserNode): number {
  const samples = new Float32Array(analyser.fftSize);
  analyser.getFloatTimeDomainData(samples);
  const power = samples.reduce((sum, sample) => sum + sample ** 2, 0) / samples.length;
  return Math.min(1, Math.max(0, 1 - (10 * Math.log10(power)) / QUIETEST_DB));
}
