import { useEffect, useState } from "preact/hooks";

export interface Load<T> {
  data?: T;
  error?: Error;
  /** Loads again, and keeps showing what it has meanwhile. */
  reload: () => void;
}

/** Runs `load` now and whenever `inputs` change. An overtaken answer is dropped. */
export function useLoad<T>(load: () => Promise<T>, inputs: unknown[] = []): Load<T> {
  const key = JSON.stringify(inputs);
  const [attempt, setAttempt] = useState(0);
  const [ended, setEnded] = useState<{ key: string; data?: T; error?: Error }>();

  useEffect(() => {
    let wanted = true;
    load().then(
      (data) => wanted && setEnded({ key, data }),
      (error) => wanted && setEnded({ key, error }),
    );
    return () => {
      wanted = false;
    };
  }, [key, attempt]);

  const { data, error } = ended?.key === key ? ended : {};
  return { data, error, reload: () => setAttempt((count) => count + 1) };
}
