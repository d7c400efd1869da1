import { defineConfig } from "vitest/config";

// Apart from `npm test`, because it needs Firefox, WebKit and an X server.
export default defineConfig({
  test: {
    include: ["test/browsers/*.desktop.ts"],
    setupFiles: "test/support/setup.ts",
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 100 } },
  },
});
