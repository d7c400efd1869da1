import { stripAnsi } from "../../base/terminal-text.ts";
import {
  DIAGNOSTIC_FORMATS,
  FAILED_FILE,
  FAILED_TEST_FORMATS,
  MESSAGE_FOLLOWS,
  TOOL_OUTPUT,
} from "./message-formats.ts";
import { cleanPath, Stacks } from "./stacks.ts";
import type { FailedTest, Trace } from "./types.ts";

/** Patterns see only this much of a line, which bounds their work whatever the text is. */
const LONGEST_LINE = 500;
/** What CI services and `docker compose` put before each line. */
const LOG_PREFIX = /^(?:\d{4}-\d\d-\d\dT[\d:.]+Z |[\w.-]+[-_]\d+ +\| )?(?:##\[error\])?/;
const PLAIN_WORD = /^[A-Za-z][a-z']*[,.?!:]?$/;
/** A trace may come with a question of about this many words. */
const MOST_PROSE_WORDS = 12;
const MOST_PROSE_SHARE = 0.2;

/** Reads the output of a failed run, or whatever part of a text is such output. */
export function readTrace(input: string): Trace {
  const text = stripAnsi(input).replace(/\r\n?/g, "\n");
  const stacks = new Stacks();
  const tests = new FailedTests();
  const diagnostics = new Set<string>();
  const words = { all: 0, prose: 0 };
  let startsAsOutput: boolean | undefined;
  let above = "";

  for (const written of text.split("\n")) {
    const indented = written.slice(0, LONGEST_LINE).replace(LOG_PREFIX, "");
    const line = indented.trim();
    if (line === "" || line.startsWith("```")) continue;

    const namesTest = tests.read(line);
    const isMessage = MESSAGE_FOLLOWS.test(above) || DIAGNOSTIC_FORMATS.some((format) => format.test(line));
    if (namesTest || (isMessage && !/^(?:Caused by|E )/.test(line) && !/^\d+: from /.test(above))) {
      stacks.endFailure();
    }
    const frame = stacks.read(line, above);
    if (isMessage || (frame?.kind === "diagnostic" && !/^(?:-->|:::)/.test(line))) diagnostics.add(line);

    const isOutput = namesTest || isMessage || frame !== undefined || TOOL_OUTPUT.test(line);
    startsAsOutput ??= isOutput;
    const lineWords = line.split(/\s+/);
    words.all += lineWords.length;
    if (!isOutput && !/^\s/.test(indented) && isProse(lineWords)) words.prose += lineWords.length;
    above = line;
  }

  const frames = stacks.finish();
  const failedTests = tests.list();
  const hasFailure =
    frames.length + failedTests.length > 0 ||
    (diagnostics.size > 0 && startsAsOutput === true && words.all > 1);
  const hasLittleProse =
    words.prose <= words.all * MOST_PROSE_SHARE && (startsAsOutput || words.prose <= MOST_PROSE_WORDS);
  return {
    text,
    frames,
    failedTests,
    diagnosticLines: [...diagnostics],
    isTrace: hasFailure && hasLittleProse,
  };
}

function isProse(words: readonly string[]): boolean {
  return words.length >= 3 && words.filter((word) => PLAIN_WORD.test(word)).length >= words.length * 0.6;
}

/** Runners name a test more than once, and not always with its file. */
class FailedTests {
  readonly #pathsByName = new Map<string, Set<string>>();
  #file: string | undefined;

  read(line: string): boolean {
    this.#file = FAILED_FILE.exec(line)?.groups?.path ?? this.#file;
    for (const format of FAILED_TEST_FORMATS) {
      const groups = format.exec(line)?.groups;
      if (!groups?.name) continue;
      const name = (groups.path?.endsWith(".py") ? groups.name.replaceAll("::", ".") : groups.name).trim();
      const path = groups.path ?? (line.startsWith("●") ? this.#file : undefined);
      const paths = this.#pathsByName.get(name) ?? new Set();
      this.#pathsByName.set(name, path ? paths.add(cleanPath(path)) : paths);
      return true;
    }
    return false;
  }

  list(): FailedTest[] {
    return [...this.#pathsByName].flatMap(([name, paths]) =>
      paths.size === 0 ? [{ name }] : Array.from(paths, (path) => ({ name, path })),
    );
  }
}
