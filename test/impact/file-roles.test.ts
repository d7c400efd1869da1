import { expect, test } from "vitest";
import { cite, inMemory } from "../support/workspace.ts";
import { named, toRun } from "./support.ts";

const CHECK = '#include "gauge.h"\nint main() {\n  return read_gauge();\n}\n';
const GAUGE = {
  "CMakeLists.txt": "add_library(gauge src/gauge.cc)\n",
  "src/gauge.h": "inline int read_gauge() {\n  return 0;\n}\n",
};

const TESTS = ["src/gauge_unittest.cc", "src/gauge_test.cc", "src/test_gauge.cc", "unittests/gauge.test.cc"];
const DECOYS = ["src/gauge_latest.cc", "src/contest.cc", "src/unittest.cc"];

test.each([...TESTS.map((path) => [path, true] as const), ...DECOYS.map((path) => [path, false] as const)])(
  "impact and ask agree on whether %s is a test",
  async (path, isTest) => {
    const files = { ...GAUGE, [path]: CHECK, "src/zone.cc": CHECK };
    expect(toRun(await named(files, "src/gauge.h#read_gauge"))).toEqual(isTest ? [path] : []);
    // Of two equal hits the first by path leads, unless it is in a test.
    const hits = await cite(await inMemory({ [path]: CHECK, "zone.cc": CHECK }), "read_gauge");
    expect(hits[0]).toBe(isTest ? "zone.cc:3" : `${path}:3`);
  },
);

test.each([
  ["SECURITY", "zone.sh"],
  ["docs/security", "zone.sh"],
  ["security", "security"],
])("of %s and a script with the same text, ask puts %s first", async (path, first) => {
  const text = "#!/bin/sh\nrotate_keys\n";
  const hits = await cite(await inMemory({ [path]: text, "zone.sh": text }), "rotate_keys");
  expect(hits[0]).toBe(`${first}:2`);
});

test("a shell test is listed as untraced, but not the script that starts the suite", async () => {
  const script = "#!/bin/sh\n./gauge\n";
  const files = { ...GAUGE, "scripts/test.sh": script, "scripts/gauge_test.sh": script };
  const { untracedTests } = await named(files, "scripts/gauge_test.sh", "scripts/test.sh");
  expect(untracedTests.map(({ path }) => path)).toEqual(["scripts/gauge_test.sh"]);
});
