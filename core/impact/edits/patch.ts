import { parsePatch, type StructuredPatch, type StructuredPatchHunk } from "diff";
import { messageOf, RepociteError } from "../../base/errors.ts";
import { decodeText } from "../../discover/decode.ts";
import { judgeName } from "../../discover/names.ts";
import { maskSecrets } from "../../discover/secrets.ts";
import { languageOf } from "../../extract/language-of.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { type Edit, type Edits, splitLines } from "./edit.ts";
import { overlay } from "./hunks.ts";

/** One file's part of a diff, with paths relative to the root. A side that does not exist has no path. */
export interface FilePatch {
  oldPath: string | undefined;
  newPath: string | undefined;
  hunks: StructuredPatchHunk[];
  isBinary: boolean;
  /** It can no longer be started as a program. The reverse breaks nothing, and some file systems show it everywhere. */
  losesExecuteBit?: boolean;
}

export function losesExecuteBit({ oldMode, newMode }: StructuredPatch): boolean {
  return oldMode === "100755" && newMode === "100644";
}

export function withPlainLineEnds(text: string): string {
  return text.replace(/^\ufeff/, "").replace(text.includes("\n") ? /\r\r?\n/g : /\r/g, "\n");
}

export function readPatch(text: string, advice = ""): StructuredPatch[] {
  try {
    const parts = parseWithPadding(withPlainLineEnds(text));
    if (parts.some(({ newFileName, isGit, hunks }) => !newFileName && (isGit || hunks.length > 0)))
      throw new Error("a part of it names no file");
    return parts.filter(({ newFileName }) => newFileName !== undefined);
  } catch (error) {
    // The library's message may quote a line, and that may hold a secret.
    const cause = messageOf(error).replace(/(invalid line) .*/s, "an $1");
    throw new RepociteError("usage", `The diff cannot be read: ${cause}. ${advice}`.trimEnd());
  }
}

/** Spaces at the end are a blank line of context if the last hunk has room for one, and else came with the pasting. */
function parseWithPadding(text: string): StructuredPatch[] {
  try {
    return parsePatch(text);
  } catch {
    return parsePatch(`${text.trimEnd()}\n`);
  }
}

/** Adds the edit that a patch makes, whichever of its sides the working tree holds. */
export async function addPatch(snapshot: Snapshot, patch: FilePatch, found: Edits, isApplied = false) {
  const { oldPath, newPath, hunks } = patch;
  const path = newPath ?? oldPath ?? "";
  const status = statusOf(patch);
  const newFile = snapshot.fileAt(newPath ?? "");
  const oldFile = isApplied ? undefined : snapshot.fileAt(oldPath ?? "");
  if (!newFile && !oldFile) {
    const isGone = status === "deleted" && !patch.isBinary && !judgeName(path);
    const isToCome = status === "added" && !isApplied && !patch.isBinary && !judgeName(path);
    const whole = isGone || isToCome ? overlay([], hunks, isGone ? "+" : "-") : undefined;
    const other = whole && { text: masked(whole.otherText, path), lines: whole.otherLines, isOlder: isGone };
    found.edits.push({ path, status, other });
    return;
  }
  if (
    patch.isBinary ||
    (patch.losesExecuteBit && status === "modified" && hunks.length === 0) ||
    status === "added" ||
    status === "deleted"
  ) {
    found.edits.push({ path: newFile?.path ?? oldFile?.path ?? path, status });
    return;
  }
  const applied = newFile && overlay(splitLines(await rawText(snapshot, newFile)), hunks, "+");
  const pending = oldFile && overlay(splitLines(await rawText(snapshot, oldFile)), hunks, "-");
  const isOlder = applied !== undefined && applied.matched >= (pending?.matched ?? 0);
  const fit = isOlder ? applied : pending;
  const held = (isOlder ? newFile : (oldFile ?? newFile))?.path ?? path;
  const otherPath = status === "renamed" ? (held === newPath ? oldPath : newPath) : undefined;
  const other = fit && { text: masked(fit.otherText, otherPath ?? held), lines: fit.otherLines, isOlder };
  found.edits.push({ path: held, status, otherPath, lines: fit?.lines, cuts: fit?.cuts, other });
  if (fit) return;
  const detail = "The file matches neither side of the diff, so all of it counts as changed.";
  found.boundaries.push({ path: held, reason: "patch-mismatch", detail });
}

function masked(text: string, path: string): string {
  return maskSecrets(text, languageOf(path, new TextEncoder().encode(text.slice(0, 200))));
}

function statusOf({ oldPath, newPath }: FilePatch): Edit["status"] {
  if (oldPath === undefined) return "added";
  if (newPath === undefined) return "deleted";
  return oldPath === newPath ? "modified" : "renamed";
}

/** Not masked, since a diff is not. It is only compared, and masked before it goes further. */
export async function rawText(snapshot: Snapshot, file: IndexedFile): Promise<string> {
  const bytes = await snapshot.bytes(file);
  if (bytes) return decodeText(bytes);
  throw new RepociteError("source-changed", `${file.path} has changed since it was indexed.`);
}
