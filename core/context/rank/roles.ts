import { languageRole } from "../../extract/language-of.ts";
import { type FileRole, roleOf } from "../../file-role.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";

/** `roleOf` sees only the path, so it takes a template or a file with no ending for source. */
function roleOfFile({ path, language }: IndexedFile): FileRole {
  const role = roleOf(path);
  return role === "source" && languageRole(language) === "plain" ? "data" : role;
}

/** Each file's role by id, worked out when first asked for. */
export function fileRoles(snapshot: Snapshot): (file: number) => FileRole {
  const known: (FileRole | undefined)[] = new Array(snapshot.files.length);
  return (file) => {
    known[file] ??= roleOfFile(snapshot.file(file));
    return known[file];
  };
}
