/** One conversation as the screen knows it. It outlives the page, so an answer is never missed. */

import { signal } from "@preact/signals";
import { api, body } from "../../api/client";
import { follow, newKey, type Progress, post, type Question, type Turn } from "../../api/turns";
import { isImagery } from "../evidence/kinds";
import { shownEvidence } from "../map/state";
import { releaseIfLeft, selectedIds, selection } from "./selection";
import { advanced } from "./stages";

const PAGE = 30;

export class Conversation {
  /** None until the first question, so that no empty conversation is ever made. */
  readonly id = signal<string | undefined>(undefined);
  /** Oldest first, or `null` until they have loaded. */
  readonly turns = signal<Turn[] | null>([]);
  /** The cursor of the turns before those. */
  readonly earlier = signal<string | null>(null);
  readonly draft = signal("");
  readonly sending = signal(false);
  readonly progress = signal<Progress | null>(null);
  readonly trouble = signal<{ error: Error; retry: () => void } | null>(null);
  /** The turn that the address named. It is in view until something is asked. */
  openedAt?: string;

  private readonly closing = new AbortController();
  private readonly openingKey = newKey();
  /** The question that may or may not have arrived. */
  private unsent?: { json: string; key: string };
  private selectionSent: unknown = null;
  private followed?: string;

  constructor(id?: string, turnId?: string) {
    this.openedAt = turnId;
    shownEvidence.value = null;
    if (!id) return;
    this.id.value = id;
    this.turns.value = null;
    this.attempt(() => this.load());
  }

  get pending(): Turn | undefined {
    return this.turns.value?.find((turn) => turn.status === "pending");
  }

  get busy(): boolean {
    return this.sending.value || !this.turns.value || !!this.pending;
  }

  close(): void {
    this.closing.abort();
  }

  async ask(text: string, correction?: Question["correction"]): Promise<void> {
    if (this.busy) return;
    this.openedAt = undefined;
    const held = selection();
    const just_selected = !!held && held !== this.selectionSent;
    const question = { text, correction, just_selected, ...selectedIds() };
    await this.attempt(async () => {
      this.sending.value = true;
      try {
        await this.send(question);
      } finally {
        this.sending.value = false;
      }
      this.selectionSent = held;
      if (this.draft.value.trim() === text) this.draft.value = "";
    });
  }

  async loadEarlier(): Promise<void> {
    const page = await this.page(this.earlier.value ?? undefined);
    this.turns.value = [...page.turns, ...(this.turns.value ?? [])];
    this.earlier.value = page.next;
  }

  private async send(question: Question): Promise<void> {
    const json = JSON.stringify(question);
    // Another question may follow one that did arrive, so that one must show first.
    if (this.unsent && this.unsent.json !== json && this.id.value) await this.load();
    if (this.unsent?.json !== json) this.unsent = { json, key: newKey() };
    const { key } = this.unsent;
    const header = { "idempotency-key": this.openingKey };
    this.id.value ??= (await body(api.POST("/v1/conversations", { params: { header } }))).id;
    this.take(await post(this.id.value, question, key));
    this.unsent = undefined;
  }

  private async load(): Promise<void> {
    const { turns, next } = await this.page();
    this.turns.value = turns;
    this.earlier.value = next;
    const named = turns.find(({ id }) => id === this.openedAt);
    const mapped =
      named ?? turns.findLast((turn) => turn.evidence[0] && isImagery(turn.evidence[0]));
    if (mapped) this.draw(mapped);
    this.followPending();
  }

  private async page(cursor?: string) {
    const path = { conversation_id: this.id.value ?? "" };
    const params = { path, query: { order: "newest" as const, limit: PAGE, cursor } };
    const { items, next } = await body(
      api.GET("/v1/conversations/{conversation_id}/turns", { params }),
    );
    return { turns: (items as Turn[]).reverse(), next };
  }

  take(turn: Turn): void {
    this.trouble.value = null;
    const known = this.turns.value ?? [];
    const at = known.findIndex(({ id }) => id === turn.id);
    this.turns.value = at < 0 ? [...known, turn] : known.with(at, turn);
    this.draw(turn);
    if (turn.interpretation && !this.closing.signal.aborted) releaseIfLeft(turn.interpretation);
    this.followPending();
  }

  private draw({ evidence: [main] }: Turn): void {
    if (this.closing.signal.aborted || !main || !isImagery(main)) return;
    if (main.id !== shownEvidence.value?.id) shownEvidence.value = main;
  }

  /** Turns run in order, so one stream is enough. */
  private followPending(): void {
    const turn = this.pending;
    if (!turn || turn.id === this.followed) return;
    this.followed = turn.id;
    this.progress.value = null;
    this.attempt(async () => {
      const ended = await follow(turn.id, {
        signal: this.closing.signal,
        onProgress: (progress) => (this.progress.value = advanced(this.progress.value, progress)),
      });
      this.take(ended);
    });
  }

  /** A failure stays on screen, with a way to try the very same thing again. */
  private async attempt(work: () => Promise<void>): Promise<void> {
    this.trouble.value = null;
    try {
      await work();
    } catch (error) {
      this.trouble.value = { error: error as Error, retry: () => this.attempt(work) };
    }
  }
}
