import { defineConfig } from "vitest/config";
import { versionDefinitions } from "../runtimes/build/versions.mjs";

export default defineConfig({
  define: await versionDefinitions(),
  test: {
    include: ["test/**/*.long.ts"],
    setupFiles: "test/support/setup.ts",
    exclude: ["**/node_modules/**", "test/fixtures/**"],
    // These tests start processes of their own, and some of them cap time.
    maxWorkers: 1,
    testTimeout: 1_800_000,
    hookTimeout: 300_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
  },
});
