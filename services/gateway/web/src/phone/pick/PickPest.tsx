import { local } from "../data";
import type { Choices } from "./choices";
import { More } from "./More";
import { PestPicture } from "./PestPicture";
import { Typed } from "./Typed";
import "./pick.css";

export const PickPest = (props: { choices: Choices; onPick: (name: string) => void }) => (
  <>
    <More items={props.choices.pests} first={12} class="phone-tiles three">
      {({ name, kind, label }) => (
        <button
          key={name}
          type="button"
          class="phone-tile pick-pest"
          onClick={() => props.onPick(name)}
        >
          <PestPicture name={name} kind={kind} size={80} />
          {local(label)}
        </button>
      )}
    </More>
    <Typed onPick={props.onPick} />
  </>
);
