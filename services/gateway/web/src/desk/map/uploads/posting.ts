import { Problem, Unreachable } from "../../../api/client";

/** Posts a form. Unlike `fetch`, this can tell how much has been sent. */
export function post<Answer>(
  path: string,
  form: FormData,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", path);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = () => reject(new Unreachable());
    request.onabort = () => reject(signal.reason);
    request.onload = () => {
      const { status, response } = request;
      if (status < 300) return resolve(response);
      if (status === 401) dispatchEvent(new Event("unauthorised"));
      reject(new Problem(status, response?.detail ?? `The server answered ${status}.`));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(form);
  });
}
