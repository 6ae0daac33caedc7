import { words } from "../../ui/language";

export const t = words({
  speak: { en: "Speak", hi: "बोलें", te: "మాట్లాడండి" },
  tap: { en: "Tap and speak", hi: "दबाएँ और बोलें", te: "నొక్కి మాట్లాడండి" },
  listening: { en: "Listening", hi: "सुन रहे हैं", te: "వింటున్నాను" },
  done: { en: "Done", hi: "हो गया", te: "అయిపోయింది" },
  tapWhenDone: { en: "Tap when you finish", hi: "बोलकर फिर दबाएँ", te: "చెప్పాక మళ్ళీ నొక్కండి" },
  loudness: { en: "Loudness", hi: "आवाज़", te: "శబ్దం" },
  cancel: { en: "Cancel", hi: "रहने दें", te: "వద్దు" },
  wait: { en: "One moment", hi: "एक पल रुकें", te: "ఒక్క క్షణం" },
  type: { en: "Or type here", hi: "या यहाँ लिखें", te: "లేదా ఇక్కడ రాయండి" },
  send: { en: "Send", hi: "भेजें", te: "పంపండి" },
  heard: { en: "I heard", hi: "मैंने सुना", te: "నేను విన్నది" },
  right: { en: "Is that right?", hi: "क्या यह सही है?", te: "ఇది సరైనదేనా?" },
  yes: { en: "Yes", hi: "हाँ", te: "అవును" },
  again: { en: "Say again", hi: "फिर बोलें", te: "మళ్ళీ చెప్తాను" },
  misheard: { en: "No, send to officer", hi: "नहीं, अधिकारी को भेजें", te: "కాదు, అధికారికి పంపండి" },
  whole: { en: "Whole answer", hi: "पूरा जवाब", te: "పూర్తి జవాబు" },
  earlier: { en: "Earlier", hi: "पहले की बातें", te: "ఇంతకు ముందు" },
  note: { en: "Voice note", hi: "आवाज़ का संदेश", te: "వాయిస్ సందేశం" },
  when: { en: "When can I spray?", hi: "छिड़काव कब करूँ?", te: "మందు ఎప్పుడు కొట్టాలి?" },
  wasted: { en: "How much have I spent?", hi: "कितना खर्च हुआ?", te: "ఎంత ఖర్చు అయింది?" },

  silence: {
    en: "I heard nothing. Hold the phone nearer, and speak again.",
    hi: "कुछ सुनाई नहीं दिया। फ़ोन पास रखकर फिर बोलें।",
    te: "ఏమీ వినిపించలేదు. ఫోన్ దగ్గరగా పట్టుకుని మళ్ళీ చెప్పండి.",
  },
  unclear: {
    en: "I did not understand. Your officer will get what you said.",
    hi: "बात समझ नहीं आई। आपकी आवाज़ अधिकारी को भेज दी है।",
    te: "నాకు అర్థం కాలేదు. మీ మాటలు అధికారికి పంపాను.",
  },
  noModel: {
    en: "I cannot understand speech just now. Your officer will get what you said. You can still type.",
    hi: "अभी आवाज़ समझना बंद है। आपकी आवाज़ अधिकारी को भेज दी है। आप लिखकर पूछ सकते हैं।",
    te: "ఇప్పుడు మాటలు అర్థం చేసుకోలేను. మీ మాటలు అధికారికి పంపాను. మీరు రాసి అడగవచ్చు.",
  },
  sent: {
    en: "Your officer will get what you said.",
    hi: "आपकी आवाज़ अधिकारी को भेज दी है।",
    te: "మీ మాటలు అధికారికి పంపాను.",
  },
  queued: {
    en: "No network. What you said will go to your officer when it is back.",
    hi: "नेटवर्क नहीं है। नेटवर्क आते ही आपकी आवाज़ अधिकारी को जाएगी।",
    te: "నెట్‌వర్క్ లేదు. రాగానే మీ మాటలు అధికారికి వెళ్తాయి.",
  },
  ifIll: {
    en: "If anyone is ill, do not wait: tap the red phone below.",
    hi: "किसी की तबीयत खराब हो तो रुकें नहीं: नीचे लाल फ़ोन दबाएँ।",
    te: "ఎవరికైనా బాగోలేకపోతే ఆగవద్దు: కింద ఎర్ర ఫోన్ నొక్కండి.",
  },
  denied: {
    en: "The microphone is blocked. Allow it in the browser's settings for this site, or type.",
    hi: "माइक बंद है। ब्राउज़र की सेटिंग में इस साइट को माइक की इजाज़त दें, या लिखें।",
    te: "మైక్‌కు అనుమతి లేదు. బ్రౌజర్ సెట్టింగ్స్‌లో ఈ సైట్‌కు అనుమతి ఇవ్వండి, లేదా రాయండి.",
  },
  insecure: {
    en: "The microphone needs an https link. Ask your officer for one. You can still type.",
    hi: "माइक के लिए https वाला लिंक चाहिए। अपने अधिकारी से माँगें। आप लिखकर पूछ सकते हैं।",
    te: "మైక్‌కు https లింక్ కావాలి. మీ అధికారిని అడగండి. మీరు రాసి అడగవచ్చు.",
  },
  missing: {
    en: "No microphone can be used just now. You can still type.",
    hi: "अभी माइक नहीं चल रहा है। आप लिखकर पूछ सकते हैं।",
    te: "ఇప్పుడు మైక్ పని చేయడం లేదు. మీరు రాసి అడగవచ్చు.",
  },
});
