import { ArrowUp, LandPlot, MapPin, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Failure } from "../../ui/Loaded";
import type { Conversation } from "./conversation";
import { clearSelection, selectedPlot, selection } from "./selection";

const FIELD = "question";

/** For a button that is about to go. On a touch screen it would only raise the keyboard. */
export function focusComposer(): void {
  if (matchMedia("(pointer: coarse)").matches) return;
  document.getElementById(FIELD)?.focus();
}

export function Composer(props: { conversation: Conversation; children: ComponentChildren }) {
  const { conversation } = props;
  const [held, text] = [selection(), conversation.draft.value.trim()];
  useEffect(focusComposer, [conversation]);

  function submit(event: Event) {
    event.preventDefault();
    if (text) conversation.ask(text);
  }

  return (
    <form class="talk-composer" onSubmit={submit}>
      {props.children}
      <Failure {...conversation.trouble.value} />
      <div class="talk-field">
        {held && (
          <p class="talk-selection">
            {selectedPlot.value ? <LandPlot size={15} /> : <MapPin size={15} />}
            <span>
              Selected: <b>{held.name}</b>
            </span>
            <button
              type="button"
              class="quiet"
              aria-label="Clear the selection"
              onClick={() => {
                clearSelection();
                focusComposer();
              }}
            >
              <X size={15} />
            </button>
          </p>
        )}
        <textarea
          id={FIELD}
          aria-label="Question"
          placeholder={held ? "Ask about it" : "Ask about land, plots or markets"}
          rows={1}
          maxLength={2000}
          enterkeyhint="send"
          value={conversation.draft.value}
          onInput={(event) => (conversation.draft.value = event.currentTarget.value)}
          onKeyDown={(event) => {
            // While Telugu or Hindi is being composed, Enter only accepts the word.
            if (event.key === "Enter" && !event.shiftKey && !event.isComposing) submit(event);
          }}
        />
        <button type="submit" class="primary" aria-label="Send" aria-busy={conversation.busy}>
          <ArrowUp size={19} />
        </button>
      </div>
    </form>
  );
}
