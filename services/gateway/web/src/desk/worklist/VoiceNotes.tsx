import { Check, Phone, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, type Schema } from "../../api/client";
import { day } from "../../ui/format";
import { Failure, Loaded } from "../../ui/Loaded";
import { LANGUAGES } from "../../ui/language";
import { href } from "../../ui/route";
import { useAction } from "../../ui/useAction";
import { Few, More, Section } from "../parts/Layout";
import { usePages } from "../parts/usePages";
import "./voice-notes.css";

type Note = Schema<"PublicVoiceNote">;

const CAUSES: Record<Note["cause"], string> = {
  not_understood: "Not understood",
  misheard: "Misheard",
  offline: "Recorded offline",
  no_model: "No speech model",
  message: "Message",
};

export function VoiceNotes({ villageId }: { villageId?: string }) {
  const [handled, setHandled] = useState(false);
  const notes = usePages(
    (cursor) => {
      const order = handled ? "newest" : "oldest";
      const query = { village_id: villageId, handled, order, cursor } as const;
      return api.GET("/v1/voice-notes", { params: { query } });
    },
    [villageId, handled],
  );
  const toggle = (
    <button type="button" class="quiet small" onClick={() => setHandled(!handled)}>
      {handled ? "Show waiting" : "Show handled"}
    </button>
  );
  return (
    <Section title={handled ? "Handled voice notes" : "Voice notes"} aside={toggle}>
      <Loaded of={notes}>
        {(found) =>
          found.length ? (
            <Few of={found} count={5}>
              {(some) => (
                <ul class="part-list">
                  {some.map((note) => (
                    <Line key={note.id} note={note} />
                  ))}
                </ul>
              )}
            </Few>
          ) : (
            <p class="muted">
              {handled
                ? "None has been handled."
                : "None is waiting. Speech that Fieldnote could not understand comes here."}
            </p>
          )
        }
      </Loaded>
      <More of={notes} />
    </Section>
  );
}

/** A marked note stays in its place, so that a slip can be undone. */
function Line({ note }: { note: Note }) {
  const [handled, setHandled] = useState(!!note.handled_at);
  const [unplayable, setUnplayable] = useState<Error>();
  const mark = useAction(async () => {
    const params = { path: { note_id: note.id } };
    await api.PATCH("/v1/voice-notes/{note_id}", { params, body: { handled: !handled } });
    setHandled(!handled);
  });
  const time = new Date(note.recorded_at).toLocaleTimeString("en-IN", { timeStyle: "short" });
  return (
    <li class="voice-note">
      <div>
        <strong>{note.speaker}</strong>{" "}
        {note.village && <span class="muted">· {note.village}</span>}
        <div class="row small">
          {note.phone && (
            <a href={`tel:${note.phone}`} aria-label={`Call ${note.speaker}, ${note.phone}`}>
              <Phone size={13} /> {note.phone}
            </a>
          )}
          {note.plot_id && <a href={href("plots", note.plot_id)}>{note.plot}</a>}
        </div>
      </div>
      <div>
        <span class={`badge ${handled ? "good" : "warn"}`}>
          {handled ? "Handled" : CAUSES[note.cause]}
        </span>{" "}
        <span class="muted small">
          {day(note.recorded_at)}, {time} ·{" "}
          <span lang={note.language}>{LANGUAGES[note.language]}</span> · {Math.ceil(note.seconds)} s
        </span>
        {note.heard && (
          <p class="muted small voice-note-guess">
            Fieldnote's guess: <q lang={note.language}>{note.heard}</q>
          </p>
        )}
      </div>
      {/* biome-ignore lint/a11y/useMediaCaption: it is here because no caption could be made */}
      <audio
        controls
        preload="none"
        src={note.audio_url}
        aria-label={`Voice note from ${note.speaker}`}
        onError={() => setUnplayable(new Error("This recording could not be loaded."))}
      />
      <button type="button" aria-busy={mark.busy} onClick={() => mark.run()}>
        {handled ? <Undo2 size={16} /> : <Check size={16} />}
        {handled ? "Reopen" : "Mark handled"}
      </button>
      <Failure error={mark.error ?? unplayable} />
    </li>
  );
}
