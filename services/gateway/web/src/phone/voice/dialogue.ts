/** One farmer's conversation about one plot. Nothing heard is asked until they confirm it. */
import { signal } from "@preact/signals";
import { api, body, Problem, type Schema, send } from "../../api/client";
import { ask, newKey, type Turn } from "../../api/turns";
import { language } from "../../ui/language";
import { online, reached } from "../offline/online";
import { submit } from "../offline/outbox";
import { type Obstacle, obstacle, type Recorder, record } from "./microphone";
import { hush } from "./speaking";
import { t } from "./words";

type Cause = Schema<"PublicVoiceNote">["cause"];
export type Notice = Obstacle | "silence" | "unclear" | "noModel" | "sent" | "queued";

export type Stage =
  | { is: "ready"; notice?: Notice }
  | { is: "recording" }
  | { is: "waiting"; question?: string }
  | { is: "confirming"; text: string; sound: Blob }
  | { is: "failed"; error: Error; question?: string; retry: () => void };

const EMPTY_BYTES = 300;

export class Dialogue {
  readonly stage = signal<Stage>({ is: "ready" });
  readonly turns = signal<Turn[]>([]);
  readonly meter = signal({ level: 0, seconds: 0 });
  private conversationId?: string;
  private recorder?: Recorder;

  constructor(private readonly plotId?: string) {}

  listen = async () => {
    hush();
    // Each `await` below checks that the farmer has not moved on meanwhile.
    const opening = this.enter({ is: "waiting" });
    let recorder: Recorder;
    try {
      recorder = await record((level, seconds) => (this.meter.value = { level, seconds }));
    } catch (error) {
      return this.rest(obstacle(error as Error));
    }
    if (!this.isAt(opening)) return recorder.stop();
    this.recorder = recorder;
    this.meter.value = { level: 0, seconds: 0 };
    const recording = this.enter({ is: "recording" });
    const sound = await recorder.sound;
    if (!this.isAt(recording)) return;
    if (sound.size < EMPTY_BYTES) this.rest("silence");
    else await this.hear(sound);
  };

  finish = () => this.recorder?.stop();

  /** Drops a recording under way, and stops waiting. A question already asked is still answered. */
  abandon = () => {
    this.rest();
    this.finish();
  };

  /** The microphone must not stay on behind another screen. */
  leave = () => {
    const stage = this.stage.value;
    if (stage.is === "recording" || stage.is === "ready") this.abandon();
    else if (stage.is === "waiting" && !stage.question) this.abandon();
  };

  say = async (text: string, key = newKey()): Promise<void> => {
    hush();
    const waiting = this.enter({ is: "waiting", question: text });
    this.finish();
    try {
      this.conversationId ??= (await reached(body(api.POST("/v1/conversations")))).id;
      const question = { text, plot_id: this.plotId, language: language.value };
      const turn = await reached(ask(this.conversationId, question, { key }));
      this.turns.value = [...this.turns.value, turn];
      if (this.isAt(waiting)) this.rest();
    } catch (error) {
      const retry = () => this.say(text, key);
      if (this.isAt(waiting))
        this.enter({ is: "failed", error: error as Error, question: text, retry });
    }
  };

  tellOfficer = async (sound: Blob, cause: Cause, heard = "", at = new Date()): Promise<void> => {
    hush();
    this.enter({ is: "waiting" });
    const form = this.form(sound, { cause, heard, recorded_at: at.toISOString() });
    try {
      const label = t("note");
      const { sent } = await submit({ label, method: "POST", path: "/v1/voice-notes", form });
      this.rest(sent ? "sent" : "queued");
    } catch (error) {
      const retry = () => this.tellOfficer(sound, cause, heard, at);
      this.enter({ is: "failed", error: error as Error, retry });
    }
  };

  private async hear(sound: Blob): Promise<void> {
    if (!online.value) return this.tellOfficer(sound, "offline");
    const waiting = this.enter({ is: "waiting" });
    let heard: Schema<"Heard">;
    try {
      const request = new Request("/v1/speech/transcripts", {
        method: "POST",
        body: this.form(sound),
      });
      heard = await (await reached(send(request))).json();
    } catch (error) {
      if (!this.isAt(waiting)) return;
      return this.tellOfficer(sound, error instanceof Problem ? "not_understood" : "offline");
    }
    if (heard.emergency) return this.say(heard.text);
    if (!this.isAt(waiting)) return;
    if (!heard.doubt) this.enter({ is: "confirming", text: heard.text, sound });
    else if (!heard.voice_note_id) this.rest("silence");
    else this.rest(heard.doubt === "unavailable" ? "noModel" : "unclear");
  }

  private form(sound: Blob, more: Record<string, string> = {}): FormData {
    const form = new FormData();
    form.set("file", sound, "recording");
    const fields = { language: language.value, plot_id: this.plotId ?? "", ...more };
    for (const [name, value] of Object.entries(fields)) form.set(name, value);
    return form;
  }

  private enter(stage: Stage): Stage {
    this.stage.value = stage;
    return stage;
  }

  private rest(notice?: Notice): void {
    this.enter({ is: "ready", notice });
  }

  private isAt = (stage: Stage) => this.stage.value === stage;
}
