// Apart from support.ts because it runs git, which would keep that file's users out of the quick tests.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { makeRepo, writeFiles } from "../support/folder.ts";
import { onDisk } from "../support/workspace.ts";

/** The impact of writing `edits` over a commit of `files`. `null` removes a file. */
export async function edited(files, edits, input = {}) {
  const root = makeRepo(files);
  for (const [path, text] of Object.entries(edits)) {
    if (text === null) rmSync(join(root, path));
    else writeFiles(root, { [path]: text });
  }
  return (await onDisk(root)).impact(input);
}
