// `npm run test:quick`: the test files that work in memory. A file is left out if it, or a helper that it imports,
// can start a process or a thread, as every test of git, the command line, another runtime or the browser does.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import whole from "../vitest.config.ts";

const TESTS = fileURLToPath(new URL(".", import.meta.url));
const STARTS_SOMETHING = /^node:(?:child_process|worker_threads)$|\/runtimes\/node\/workers\.ts$/;
const VALUE_IMPORT = /^import (?!type )[^;]*? from "([^"]+)";/gm;
const FIRST_STATEMENT = /^(?!import |\} from )[a-z]/m;

function startsSomething(file: string, seen = new Set<string>()): boolean {
  if (seen.has(file)) return false;
  seen.add(file);
  // Imports further down belong to sample programs in strings.
  const [head] = readFileSync(file, "utf8").split(FIRST_STATEMENT, 1);
  return Array.from(head.matchAll(VALUE_IMPORT)).some(([, specifier]) => {
    if (STARTS_SOMETHING.test(specifier)) return true;
    const imported = join(dirname(file), specifier);
    return specifier.startsWith(".") && imported.startsWith(TESTS) && startsSomething(imported, seen);
  });
}

const all = readdirSync(TESTS, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".test.ts") && !name.startsWith(`fixtures${sep}`))
  .map((name) => join(TESTS, name));
/** It works in memory, but would take a third of the time alone. */
const STRESS_TEST = join(TESTS, "link", "cycles.test.ts");
const quick = all.filter((file) => file !== STRESS_TEST && !startsSomething(file));
console.error(
  `A subset: ${quick.length} of ${all.length} test files, all of which work in memory. \`npm test\` runs them all.`,
);

export default defineConfig({
  define: whole.define,
  test: {
    ...whole.test,
    include: quick.map((file) => `test/${relative(TESTS, file).replaceAll(sep, "/")}`),
    globalSetup: "test/support/grammars.ts",
  },
});
