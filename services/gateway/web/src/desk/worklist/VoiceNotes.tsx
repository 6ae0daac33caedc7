export function VoiceNotes(_: { villageId?: string }) {
  return null;
}
