import type { Schema } from "../../api/client";

export interface Known {
  villages: Schema<"PublicVillage">[];
  sessions: Schema<"Session">[];
  onChange: () => void;
}

export function Access({ userId, sessions }: { userId: string } & Pick<Known, "sessions">) {
  const count = sessions.filter((each) => each.user_id === userId).length;
  if (count === 0) return <span class="badge">Not signed in</span>;
  return <span class="badge good">Signed in{count > 1 && ` on ${count} devices`}</span>;
}
