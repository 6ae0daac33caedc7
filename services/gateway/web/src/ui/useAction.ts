import { useState } from "preact/hooks";

export interface Action<Args extends unknown[]> {
  run: (...args: Args) => Promise<void>;
  busy: boolean;
  error?: Error;
}

/** A write that a button or a form starts. Show its `error` with `<Failure>`. */
export function useAction<Args extends unknown[]>(
  act: (...args: Args) => Promise<unknown>,
): Action<Args> {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });

  async function run(...args: Args) {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await act(...args);
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: error as Error });
    }
  }
  return { run, ...state };
}
