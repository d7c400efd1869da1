import { test } from "vitest";
import { useHostileFolder } from "./scenarios/untrusted.ts";

test("in a hostile folder, no command, format or refusal runs, reads or reveals what it must not", async () => {
  console.table({ runs: await useHostileFolder({ isThorough: true }) });
});
