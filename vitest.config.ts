import { join } from "node:path";
import { defineConfig } from "vitest/config";

const fromRoot = (path: string): string => join(import.meta.dirname, path);

export default defineConfig({
  resolve: {
    alias: [
      { find: /^tes5$/, replacement: fromRoot("entries/index.node.ts") },
      { find: /^tes5\/scan$/, replacement: fromRoot("entries/scan.node.ts") },
    ],
  },
  test: {
    include: ["test/**/*.test.ts"],
    // A limit for hangs only: speed is the benchmark's business.
    testTimeout: 180_000,
    hookTimeout: 600_000,
  },
});
