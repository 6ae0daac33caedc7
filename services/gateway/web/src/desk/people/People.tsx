import { all, api } from "../../api/client";
import { session } from "../../session/session";
import { Loaded } from "../../ui/Loaded";
import { useLoad } from "../../ui/useLoad";
import { Page } from "../Page";
import { Farmers } from "./Farmers";
import { OwnDevices } from "./OwnDevices";
import { Team } from "./Team";

export default function People() {
  const villages = useLoad(() => all((query) => api.GET("/v1/villages", { params: { query } })));
  const sessions = useLoad(() => all((query) => api.GET("/v1/sessions", { params: { query } })));
  const reload = () => {
    villages.reload();
    sessions.reload();
  };
  const both = {
    data: villages.data && sessions.data && { villages: villages.data, sessions: sessions.data },
    error: villages.error ?? sessions.error,
    reload,
  };
  return (
    <Page title="People" about="Who can sign in, and on which devices.">
      <Loaded of={both}>
        {(known) => (
          <>
            <Farmers {...known} onChange={reload} />
            {session.value?.role === "admin" && <Team {...known} onChange={reload} />}
            <OwnDevices sessions={known.sessions} onChange={reload} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
