import { CircleSlash, RotateCcw } from "lucide-preact";
import type { Turn } from "../../api/turns";
import { sentenceCase } from "../../ui/format";
import { Prose } from "../../ui/Prose";
import { EvidenceCard } from "../evidence/EvidenceCard";
import { type Evidence, isImagery, spanOf, titleOf } from "../evidence/kinds";
import type { ImageryEvidence } from "../map/state";
import { Chips } from "./Chips";
import { focusComposer } from "./Composer";
import type { Conversation } from "./conversation";
import { partsOf } from "./parts";

interface Props {
  turn: Turn;
  conversation: Conversation;
  /** Options are replies to the last answer, and would mean something else later. */
  latest: boolean;
  correctable: boolean;
  onShow: (evidence: ImageryEvidence) => void;
}

const [MOST_CARDS, MOST_SUPPORTING] = [3, 4];

export function Answer({ turn, conversation, latest, correctable, onShow }: Props) {
  const reading = turn.interpretation;
  const ask: Conversation["ask"] = (...question) => {
    focusComposer();
    return conversation.ask(...question);
  };
  if (turn.status === "failed") {
    const again = () => {
      if (turn.correction) return ask(turn.question, turn.correction);
      conversation.draft.value = turn.question;
      focusComposer();
    };
    return (
      <div class="talk-failed">
        <CircleSlash size={18} />
        <p>{turn.text}</p>
        {latest && (
          <button type="button" class="quiet" onClick={again}>
            <RotateCcw size={15} />
            Ask again
          </button>
        )}
      </div>
    );
  }

  const { finding, detail, smallPrint } = partsOf(turn);
  const cards = turn.evidence.filter((each) => hasCard(each, turn)).slice(0, MOST_CARDS);
  const supporting = turn.evidence.filter((each) => !cards.includes(each));
  const cited = supporting.map((each) => (
    <EvidenceCard key={each.id} evidence={each} title={nameIn(turn, each)} brief onShow={onShow} />
  ));
  const lang = reading?.language ?? undefined;
  return (
    <>
      <Chips turn={turn} onCorrect={correctable && !conversation.busy ? ask : undefined} />
      <div class="talk-finding" lang={lang}>
        <Prose text={finding} />
      </div>
      {cards.map((each) => (
        <EvidenceCard key={each.id} evidence={each} reading={reading} onShow={onShow} />
      ))}
      {detail && (
        <div lang={lang}>
          <Prose text={detail} />
        </div>
      )}
      {cited.length > MOST_SUPPORTING ? (
        <details class="talk-cited">
          <summary>{cited.length} more pieces of evidence</summary>
          {cited}
        </details>
      ) : (
        cited
      )}
      {smallPrint && (
        <div class="talk-small-print">
          <Prose text={smallPrint} />
        </div>
      )}
      {latest && /`fieldnote (scenes|regions) add`/.test(turn.text) && (
        <p class="talk-small-print">
          Here you can also drop files on the page, or draw on the map.
        </p>
      )}
      {latest && turn.options.length > 0 && (
        <fieldset class="talk-options" aria-label="Replies" lang={lang}>
          {turn.options.map((option) => (
            <button type="button" aria-busy={conversation.busy} onClick={() => ask(option)}>
              {option}
            </button>
          ))}
        </fieldset>
      )}
    </>
  );
}

/** Further measurements only support the first, as do those of an errand or of a watch's news. */
function hasCard(evidence: Evidence, { evidence: [main], interpretation }: Turn): boolean {
  if (!isImagery(evidence)) return true;
  const measured = interpretation?.task
    ? interpretation.task === "crop_trend"
    : interpretation?.analysis;
  return evidence === main && !!measured;
}

/** What tells a supporting measurement from the main one. */
function nameIn({ evidence: [main] }: Turn, evidence: Evidence): string {
  if (!isImagery(evidence)) return titleOf(evidence);
  const { measurement, dates } = evidence.inputs;
  if (main && isImagery(main)) {
    const { evidence_ids = [], standings = [] } = main.comparison ?? {};
    const place = evidence_ids.indexOf(evidence.id);
    if (place >= 0 && main.kind === "zonal") return "The whole region";
    if (standings[place]) return sentenceCase(standings[place].name);
    const filtered = main.inputs.measurement;
    const sameScenes = `${filtered.scene_ids}` === `${measurement.scene_ids}`;
    if (sameScenes && filtered.min_patch_ha > measurement.min_patch_ha)
      return "With the smaller ones";
  }
  const between = measurement.analysis === "change" ? dates.slice(0, 2) : dates;
  return `${titleOf(evidence)}, ${spanOf(between)}`;
}
