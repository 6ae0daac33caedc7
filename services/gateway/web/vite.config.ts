import { defineConfig } from "vite";
import { serviceWorker } from "./worker.plugin.ts";

export default defineConfig({
  plugins: [serviceWorker()],
  build: {
    outDir: "../fieldnote/gateway/app",
    emptyOutDir: true,
    license: { fileName: "licences.txt" },
    // The content security policy allows no data: fonts or scripts.
    assetsInlineLimit: 0,
    // The map is large, and is fetched only where it shows.
    chunkSizeWarningLimit: 1500,
    // An icon that two screens share would else cost a request of its own.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: "icons", test: /lucide-preact/ }] } },
    },
  },
});
