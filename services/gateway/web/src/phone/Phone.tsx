import { Emergency, EmergencyBar } from "./Emergency";
import { farmPath } from "./links";
import "./phone.css";

export function Phone() {
  const [, kind] = farmPath();
  return (
    <div class="phone">
      <Emergency kind={kind} />
      <EmergencyBar />
    </div>
  );
}
