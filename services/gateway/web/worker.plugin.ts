import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin, type Rolldown } from "vite";

const DESK = /web\/src\/desk\//;

/** Builds the service worker after the app, with the list of what it must keep. */
export function serviceWorker(): Plugin {
  return {
    name: "service-worker",
    apply: "build",
    async writeBundle({ dir = "" }, bundle) {
      const built = [...farmersFiles(bundle), ...readdirSync("public")].sort();
      const hash = createHash("sha256");
      for (const file of ["index.html", ...built]) hash.update(readFileSync(join(dir, file)));
      const files = ["/", "/emergency.json", ...built.map((file) => `/${file}`)];
      await build({
        configFile: false,
        publicDir: false,
        logLevel: "warn",
        define: { RELEASE: JSON.stringify({ name: hash.digest("hex").slice(0, 16), files }) },
        build: {
          outDir: dir,
          emptyOutDir: false,
          rolldownOptions: {
            input: "src/worker/sw.ts",
            output: { format: "iife", entryFileNames: "sw.js" },
          },
        },
      });
    },
  };
}

/** All that the entry leads to, short of the desk and so of the map. */
function farmersFiles(bundle: Rolldown.OutputBundle): Set<string> {
  const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
  const isDesks = (name: string) =>
    chunks.some((one) => one.fileName === name && one.moduleIds.some((id) => DESK.test(id)));
  // A set's iteration takes in what is added meanwhile.
  const files = new Set(chunks.filter((chunk) => chunk.isEntry).map((chunk) => chunk.fileName));
  for (const name of files) {
    const chunk = bundle[name];
    if (chunk?.type !== "chunk") continue;
    const { importedCss = [], importedAssets = [] } = chunk.viteMetadata ?? {};
    const screens = chunk.dynamicImports.filter((other) => !isDesks(other));
    for (const file of [...chunk.imports, ...screens, ...importedCss, ...importedAssets]) {
      files.add(file);
    }
  }
  return files;
}
