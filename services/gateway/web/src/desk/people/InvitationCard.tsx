import { encode } from "uqr";
import { day } from "../../ui/format";
import type { Language } from "../../ui/language";
import "./invitation.css";

export interface Invitee {
  id: string;
  name: string;
  language?: Language | null;
}

const HOW: Record<Language, string> = {
  te: "మీ ఫోన్ కెమెరాతో దీన్ని స్కాన్ చేయండి. ఈ కార్డును ఎవరికీ ఇవ్వకండి.",
  hi: "इसे अपने फ़ोन के कैमरे से स्कैन करें। यह कार्ड किसी को न दें।",
  en: "Scan this with your phone’s camera. Give this card to nobody else.",
};

/** What is printed: it alone shows on paper. */
export function InvitationCard(props: { invitee: Invitee; url: string; expires: string }) {
  const { name, language } = props.invitee;
  const languages = language ? [language] : (Object.keys(HOW) as Language[]);
  return (
    <div class="invitation">
      <QrPicture text={props.url} />
      <div class="stack">
        <p class="row">
          <img src="/icon.svg" alt="" width={26} height={26} />
          Fieldnote
        </p>
        <h3>{name}</h3>
        {languages.map((code) => (
          <p key={code} lang={code} class="small">
            {HOW[code]}
          </p>
        ))}
        <p class="muted small">Works once, until {day(props.expires)}.</p>
      </div>
    </div>
  );
}

function QrPicture({ text }: { text: string }) {
  const { data, size } = encode(text, { ecc: "Q", border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label="QR code"
      shape-rendering="crispEdges"
    >
      <path d={squares.join("")} />
    </svg>
  );
}
