import type { Impact } from "../../api/index.ts";
import { citation, counted } from "../../base/printable.ts";
import type { View } from "../operation.ts";

const SHOWN_TESTS = 20;

/** A script, one command a line. It fails at its end if it has left a test out. */
export function renderCommands({ commands = [], testsWithoutRunner = [] }: Impact): string {
  const lines = commands.map(({ command }) => command);
  if (testsWithoutRunner.length > 0) {
    lines.push(
      `echo 'Not run: ${counted(testsWithoutRunner.length, "test file")} with no known runner.' >&2; false`,
    );
  }
  return lines.map((line) => `${line}\n`).join("");
}

export function renderTestsWithoutRunner({ testsWithoutRunner = [] }: Impact, view: View): string {
  if (testsWithoutRunner.length === 0) return "";
  const rows = testsWithoutRunner
    .slice(0, SHOWN_TESTS)
    .map((path) => view.paint("citation", citation(view.from, path)));
  const more = testsWithoutRunner.length - rows.length;
  if (more > 0)
    rows.push(
      view.paint(
        "faint",
        `… ${counted(more, "other")} (${view.words.argument("format", "tests")} lists every test)`,
      ),
    );
  return `${view.paint("heading", "No runner is known for these tests, so run them yourself")}\n${rows.map((row) => `  ${row}\n`).join("")}`;
}
