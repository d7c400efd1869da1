import { defineConfig } from "vitest/config";
import { versionDefinitions } from "./runtimes/build/versions.mjs";

export default defineConfig({
  define: await versionDefinitions(),
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["**/node_modules/**", "test/fixtures/**"],
    // By default one core is left idle, which on a machine of two doubles the time.
    maxWorkers: "100%",
    // The files share a process, so that the core is imported and each grammar is compiled only once.
    isolate: false,
    setupFiles: "test/support/setup.ts",
    // Most grammars parse a few lines only, so optimising WebAssembly costs more than it saves.
    execArgv: ["--liftoff-only"],
    // Generous, because tests start real processes and none of them measures time.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
  },
});
