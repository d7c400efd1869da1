import type { StructuredPatch } from "diff";
import { RepociteError } from "../../base/errors.ts";
import type { Phrase } from "../../base/wording.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { Collector } from "./collector.ts";
import { asUnifiedDiff } from "./diff-formats.ts";
import type { Edits, Wanted } from "./edit.ts";
import { readPatch, withPlainLineEnds } from "./patch.ts";
import { placePatches } from "./patch-paths.ts";

/** The edits of a diff that a user gave. */
export async function patchEdits(
  snapshot: Snapshot,
  text: string,
  from: string,
  wanted: Wanted,
): Promise<Edits> {
  const collector = new Collector(snapshot, wanted, from);
  for (const patch of await placePatches(snapshot, readGivenDiff(text), from)) await collector.add(patch);
  return collector.found;
}

function readGivenDiff(given: string): StructuredPatch[] {
  const text = asUnifiedDiff(withPlainLineEnds(given));
  const wordDiff = "If it was made with --word-diff or --color-words, leave that out.";
  const patches = readPatch(text, wordDiff);
  // The indented lines of a word diff look like context.
  if (patches.some(({ hunks }) => hunks.some(({ lines }) => lines.every((line) => !/^[-+]/.test(line)))))
    throw new RepociteError("usage", `The diff has a hunk in which no line changes. ${wordDiff}`);
  if (patches.length > 0 || text.trim() === "") return patches;
  const advice: Phrase = ({ argument }) =>
    /^Merge: /m.test(text)
      ? `Git shows none for a clean merge: use ${argument("head")}, or \`git show --first-parent\`.`
      : "Give a unified diff, as `git diff` prints without --stat, --name-only or --graph, or name the files as arguments.";
  throw new RepociteError(
    "usage",
    (words) => `The diff names no file, or shows none of its lines. ${advice(words)}`,
  );
}
