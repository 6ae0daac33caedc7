/** The shell and the farmer's screens, in a cache for each release. */

/** Written in by the build. */
declare const RELEASE: { name: string; files: string[] };

const PATIENCE_MS = 2500;

/** All or nothing, so that a release that arrives by halves replaces none. */
export async function precache(): Promise<void> {
  const cache = await caches.open(RELEASE.name);
  const fresh = (path: string) =>
    new Request(path, { cache: isAsset(path) ? "default" : "reload" });
  try {
    await cache.addAll(RELEASE.files.map(fresh));
  } catch (error) {
    if (!(await cache.keys()).length) await caches.delete(RELEASE.name);
    throw error;
  }
}

/** The one before stays, as an open tab may still ask for its screens. */
export async function dropOldReleases(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name !== RELEASE.name);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
}

/** Nothing, for a request that the browser should make as usual. */
export function answer(request: Request): Promise<Response> | undefined {
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return undefined;
  if (isAsset(pathname)) return keptFirst(request);
  return RELEASE.files.includes(pathname) ? networkFirst(request, pathname) : undefined;
}

/** Its name holds a hash of its content, so any release's copy is right. */
const isAsset = (path: string) => path.startsWith("/assets/");

async function keptFirst(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

async function networkFirst(request: Request, path: string): Promise<Response> {
  const cache = await caches.open(RELEASE.name);
  const copy = await cache.match(path, { ignoreVary: true });
  if (!copy) return fetch(request);
  const fetched = fetch(request).then(async (response) => {
    if (response.status >= 500) return copy;
    // A newer page would name files that this cache lacks.
    if (response.ok && path !== "/") await cache.put(path, response.clone());
    return response;
  });
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
  return Promise.race([fetched.catch(() => copy), late]);
}
