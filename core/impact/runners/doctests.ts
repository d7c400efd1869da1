import { folderOf, follow } from "../../base/folders.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { RunnerContext } from "./context.ts";

/** An example in a Rust doc comment, which `cargo test` compiles and runs. */
export interface Doctest {
  start: number;
  end: number;
  code: string;
  /** The document that holds it, if the lines only include that. */
  includedFrom?: string;
}

const DOC_LINE = /^\s*\/\/[/!](?!\/)(.*)/;
const INCLUDED = /\bdoc\s*=\s*include_str!\("([^"]+)"\)/;
const FENCE = /^\s*(`{3,}|~{3,})(.*)/;
const RUST_ATTRIBUTE =
  /^(?:rust|should_panic|no_run|compile_fail|test_harness|standalone_crate|edition\d+|ignore-.*|E\d+|)$/;
const READ_AT_ONCE = 32;

/** The doctests of each file that has any. Comments are not among a file's facts, so the sources are read. */
export async function readDoctests(context: RunnerContext): Promise<Map<IndexedFile, Doctest[]>> {
  const sources = context.linked.snapshot.files.filter(
    (file) => file.language === "rust" && isInLibrary(context, file),
  );
  const found = new Map<IndexedFile, Doctest[]>();
  for (let at = 0; at < sources.length; at += READ_AT_ONCE) {
    const batch = sources.slice(at, at + READ_AT_ONCE);
    const doctests = await Promise.all(batch.map((file) => doctestsIn(context, file)));
    for (const [index, file] of batch.entries())
      if (doctests[index]?.length) found.set(file, doctests[index]);
  }
  return found;
}

/** Cargo runs the doctests of libraries only. */
export function isInLibrary(context: RunnerContext, file: IndexedFile): boolean {
  const isOtherTarget = /(?:^|\/)(?:(?:main|build)\.rs|(?:tests|examples|benches|bin)\/[^/]+)$/;
  return context.resolve(file, "crate").some(({ path }) => !isOtherTarget.test(path));
}

async function doctestsIn(context: RunnerContext, file: IndexedFile): Promise<Doctest[]> {
  const text = await context.text(file);
  if (!/```|~~~|include_str/.test(text)) return [];
  const lines = text.split("\n");
  let isInBlock = false;
  const doctests = examplesIn(
    lines.map((line) => {
      const isDoc = isInBlock || /^\s*\/\*[*!](?![*/])/.test(line);
      isInBlock = isDoc && !line.includes("*/");
      return isDoc ? line.replace(/^\s*(?:\/\*[*!]|\*)/, "") : DOC_LINE.exec(line)?.[1];
    }),
  );
  for (const [index, line] of lines.entries()) {
    const written = INCLUDED.exec(line)?.[1];
    const includedFrom = written && follow(folderOf(file.path), written);
    if (!includedFrom) continue;
    const examples = examplesIn(
      (await context.text(context.linked.snapshot.fileAt(includedFrom))).split("\n"),
    );
    const code = examples.map((example) => example.code).join("\n");
    if (code) doctests.push({ start: index + 1, end: index + 1, code, includedFrom });
  }
  return doctests;
}

/** The fenced Rust of some Markdown. A line that is undefined is not part of it, and ends an open block. */
function examplesIn(lines: readonly (string | undefined)[]): Doctest[] {
  const examples: Doctest[] = [];
  let open: { fence: string; start: number; isRust: boolean } | undefined;
  for (const [index, line] of lines.entries()) {
    const [, fence, info = ""] = FENCE.exec(line ?? "") ?? [];
    if (open && (line === undefined || fence?.startsWith(open.fence))) {
      const code = lines.slice(open.start, index).join("\n");
      if (open.isRust)
        examples.push({ start: open.start, end: line === undefined ? index : index + 1, code });
      open = undefined;
    } else if (!open && fence) {
      const words = info.split(/[\s,]+/);
      const isRust =
        !words.includes("ignore") &&
        (words.includes("rust") || words.every((word) => RUST_ATTRIBUTE.test(word)));
      open = { fence, start: index + 1, isRust };
    }
  }
  return examples;
}
