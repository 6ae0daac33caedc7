import { api, body } from "../../api/client";
import { Dialog } from "../../ui/Dialog";
import { Loaded } from "../../ui/Loaded";
import { useLoad } from "../../ui/useLoad";

export function EvidenceDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const path = { evidence_id: id };
  const evidence = useLoad(
    () => body(api.GET("/v1/evidence/{evidence_id}", { params: { path } })),
    [id],
  );
  return (
    <Dialog title="Evidence" onClose={onClose}>
      <Loaded of={evidence}>{({ method }) => <p>{method}</p>}</Loaded>
    </Dialog>
  );
}
