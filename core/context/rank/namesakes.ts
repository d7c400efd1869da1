import { testedName } from "../../base/file-role.ts";
import { addTo } from "../../base/groups.ts";
import { fold } from "../../base/terms.ts";
import { moduleName } from "../../search/path-index.ts";
import type { Places, Snapshot } from "../../store/snapshot.ts";
import { fileRoles } from "./roles.ts";

/** A name without its case and separators, so that `LineLength` meets `line_length`. */
export function squeezed(name: string): string {
  return fold(name).replace(/[_-]/g, "");
}

/** File ids by squeezed module name. */
export function namesakes({ files }: Places): Map<string, number[]> {
  const byName = new Map<string, number[]>();
  for (const { id, path } of files) addTo(byName, squeezed(moduleName(path)), id);
  return byName;
}

/** The source files that a test is named after. They share 1 between them, by how alike their folders are. */
export function twinsOf(snapshot: Snapshot, test: number): Map<number, number> {
  const role = snapshot.byPlaces(fileRoles);
  const { path, repo } = snapshot.file(test);
  const subject = squeezed(testedName(moduleName(path)));
  const folders = new Set(path.split("/").slice(0, -1).map(squeezed));
  const likeness = (snapshot.byPlaces(namesakes).get(subject) ?? [])
    .map((id) => snapshot.file(id))
    .filter((file) => file.repo === repo && role(file.id) === "source")
    .map((file) => {
      const own = file.path.split("/").slice(0, -1);
      const shared = own.filter((folder) => folders.has(squeezed(folder))).length;
      return { id: file.id, weight: 4 ** shared / 2 ** (own.length - shared) };
    });
  const total = likeness.reduce((sum, { weight }) => sum + weight, 0);
  return new Map(likeness.map(({ id, weight }) => [id, weight / total]));
}
