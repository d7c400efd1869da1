import { randomUUID } from "node:crypto";
import { chmodSync, chownSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf, RepociteError } from "../../../core/base/errors.ts";
import { entryAt } from "../entries.ts";

interface Replacement {
  file: string;
  /** With none, the file is deleted. */
  bytes: Uint8Array | undefined;
  isPrivate?: boolean;
}

/** Writes every file beside its place before it renames any, so that a full disk or a refusal changes none. */
export function replaceAll(files: Replacement[]): void {
  const staged = files.map((entry) => ({ ...entry, temporary: `${entry.file}.${randomUUID()}.tmp` }));
  const done: string[] = [];
  try {
    for (const { temporary, ...replacement } of staged) stage(replacement, temporary);
    for (const { file, bytes, temporary } of staged) {
      if (bytes) renameSync(temporary, file);
      else rmSync(file);
      done.push(file);
    }
  } catch (error) {
    for (const { temporary } of staged) if (entryAt(temporary)) rmSync(temporary);
    const state = done.length === 0 ? "No file was changed" : `Already written: ${done.join(", ")}`;
    throw new RepociteError("write-failed", `Cannot write an agent's files: ${messageOf(error)}. ${state}.`, {
      cause: error,
    });
  }
}

/** Settings may hold tokens, so the new file is no more widely readable than the old. */
function stage({ file, bytes, isPrivate }: Replacement, temporary: string): void {
  if (!bytes) return;
  const old = entryAt(file);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(temporary, bytes, { flag: "wx", mode: old || isPrivate ? 0o600 : 0o666, flush: true });
  if (!old) return;
  if (process.platform !== "win32" && process.getuid?.() === 0) chownSync(temporary, old.uid, old.gid);
  chmodSync(temporary, old.mode & 0o777);
}
