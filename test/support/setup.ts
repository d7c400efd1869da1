// Vitest runs this again for each test file.
import { afterAll, vi } from "vitest";
import { cleanUp } from "./cleanup.ts";

afterAll(async () => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  await cleanUp();
});
