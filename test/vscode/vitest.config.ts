import { defineConfig } from "vitest/config";

// Apart from `npm test`, because it installs and starts a whole editor.
export default defineConfig({
  test: {
    include: ["test/vscode/*.editor.ts"],
    setupFiles: "test/support/setup.ts",
    testTimeout: 180_000,
    hookTimeout: 900_000,
    // Each test goes on in the window that the one before it left.
    bail: 1,
    expect: { requireAssertions: true, poll: { timeout: 90_000, interval: 500 } },
  },
});
