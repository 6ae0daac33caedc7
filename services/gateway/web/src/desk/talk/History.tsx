import { MessageSquare } from "lucide-preact";
import { all, api } from "../../api/client";
import { Dialog } from "../../ui/Dialog";
import { day } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { go } from "../../ui/route";
import { useLoad } from "../../ui/useLoad";
import { Picker } from "./Picker";

export function History({ current, onClose }: { current?: string; onClose: () => void }) {
  const conversations = useLoad(() =>
    all((page) =>
      api.GET("/v1/conversations", { params: { query: { ...page, order: "newest" } } }),
    ),
  );
  return (
    <Dialog title="Conversations" onClose={onClose}>
      <Loaded of={conversations}>
        {(found) => (
          <Picker
            what="conversations"
            icon={MessageSquare}
            items={found.flatMap(({ id, title, created_at }) =>
              title ? [{ id, name: title, detail: day(created_at) }] : [],
            )}
            current={current}
            onPick={({ id }) => {
              go("ask", id);
              onClose();
            }}
          />
        )}
      </Loaded>
    </Dialog>
  );
}
