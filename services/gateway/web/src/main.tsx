import { render } from "preact";
import "./ui/base.css";
import { watchDevice } from "./phone/offline/device";
import { Join, SignIn } from "./session/SignIn";
import { session } from "./session/session";
import { Spinner } from "./ui/Loaded";
import { lazy } from "./ui/lazy";
import { redirect, route } from "./ui/route";
import { Toasts } from "./ui/Toasts";

const Desk = lazy(async () => {
  try {
    return (await import("./desk/Desk")).Desk;
  } catch (error) {
    // Only the farmer's screens are kept, and an officer with no network is in the field.
    if (!route.value.length) redirect("farm");
    throw error;
  }
});
const Phone = lazy(async () => (await import("./phone/Phone")).Phone);

function App() {
  const user = session.value;
  const [page, part, ...rest] = route.value;
  if (page === "farm" && (part === "emergency" || user === undefined)) return <Phone />;
  if (user === undefined) return <Spinner />;
  if (page === "join" && part) return <Join secret={part} next={rest} />;
  if (user === null) return <SignIn />;
  return user.role === "farmer" || page === "farm" ? <Phone /> : <Desk />;
}

watchDevice();

render(
  <>
    <App />
    <Toasts />
  </>,
  document.getElementById("app") as HTMLElement,
);
