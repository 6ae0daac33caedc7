import { Ban, Check, Hourglass, Meh, Replace, ThumbsDown, ThumbsUp } from "lucide-preact";
import { words } from "../../ui/language";

/** What may be said of a spray, and of what was done after a check. */
export const REPLIES = {
  worked: { Icon: ThumbsUp, tone: "good" },
  partly: { Icon: Meh, tone: "warn" },
  failed: { Icon: ThumbsDown, tone: "bad" },
  too_early: { Icon: Hourglass, tone: "" },
  sprayed_it: { Icon: Check, tone: "info" },
  something_else: { Icon: Replace, tone: "info" },
  nothing: { Icon: Ban, tone: "info" },
};
export type Reply = keyof typeof REPLIES;

export const replyWords = words<Reply>({
  worked: { en: "Worked", hi: "असर हुआ", te: "పని చేసింది" },
  partly: { en: "Partly", hi: "थोड़ा", te: "కొంచెం" },
  failed: { en: "Failed", hi: "असर नहीं हुआ", te: "పని చేయలేదు" },
  too_early: { en: "Too early to tell", hi: "अभी कहना जल्दी है", te: "ఇప్పుడే చెప్పలేను" },
  sprayed_it: { en: "That one", hi: "वही दवा", te: "అదే మందు" },
  something_else: { en: "Another", hi: "कुछ और", te: "వేరేది" },
  nothing: { en: "Nothing", hi: "कुछ नहीं", te: "ఏదీ లేదు" },
});

export const outcomePath = (id: string) => `/v1/treatments/${id}/outcome`;
