import type { ComponentType } from "preact";
import { Unreachable } from "../api/client";
import { Failure, Spinner } from "./Loaded";
import { useLoad } from "./useLoad";

/** A component whose code is fetched when it first shows. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  let Component: ComponentType<Props> | undefined;
  return (props: Props) => {
    const { error } = useLoad(async () => {
      Component = await load();
    });
    if (Component) return <Component {...props} />;
    // A browser never fetches a failed module again, and a new release has other files.
    const reload = () => location.reload();
    return error ? <Failure error={new Unreachable()} retry={reload} /> : <Spinner />;
  };
}
