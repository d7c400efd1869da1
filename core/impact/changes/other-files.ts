import type { ImpactChange } from "../../api/index.ts";
import { languageRole } from "../../extract/language-of.ts";
import { roleOf } from "../../file-role.ts";
import { nameOf } from "../../folders.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { Edit } from "../edits/edit.ts";
import { settle } from "../reach/top-level.ts";
import type { Use } from "../reach/use.ts";
import { filesWithWord, importersOf, type Scene, siteAtLine, topOf } from "../scene.ts";
import { testsIn } from "../tests/recognise.ts";
import { CHANCE } from "../weights.ts";
import { importersOfMissing } from "./former-users.ts";
import type { Found } from "./found.ts";
import { usesOfImports } from "./name-users.ts";

/** A name that more files than this have says nothing of which file is meant. */
const MAX_MENTIONING_FILES = 200;

/** A file with no declarations to go by reaches the code that imports it or spells its name. */
export async function addFileChange(scene: Scene, edit: Edit, found: Found): Promise<ImpactChange> {
  const { path, status, otherPath, lines } = edit;
  const file = scene.snapshot.fileAt(path);
  const change: ImpactChange = { path, line: lines?.[0]?.start ?? 1, status, kind: "file" };
  if (otherPath !== undefined) change.from = otherPath;
  found.add(change, file ? importsOf(scene, file) : []);
  if (!file && /\.(?:[cm]?[jt]sx?|json|css)$/.test(path))
    found.seed(change, importersOfMissing(scene, path, "javascript"));
  const name = nameOf(otherPath ?? path);
  if (!isProse(path) && found.isFirst(`mentions ${name}`)) found.seed(change, await mentionsOf(scene, name));
  found.seed(change, snapshotOwner(scene, path));
  return change;
}

export function isProse(path: string): boolean {
  return roleOf(path) === "docs" && !/\.(?:ya?ml|json|sql)$/.test(path);
}

function importsOf(scene: Scene, file: IndexedFile): Use[] {
  return importersOf(scene, file).flatMap((importer) => {
    const indexes = [...scene.modules.factsOf(importer).imports.keys()].filter((index) =>
      scene.modules.resolutionOf(importer, index).modules.some(({ files }) => files.includes(file)),
    );
    return usesOfImports(scene, importer, indexes);
  });
}

async function mentionsOf(scene: Scene, name: string): Promise<Use[]> {
  const files = filesWithWord(scene, name).filter(({ language }) => languageRole(language) === "parsed");
  const uses: Use[] = [];
  for (const file of files.length <= MAX_MENTIONING_FILES ? files : []) {
    for (const [index, text] of ((await scene.snapshot.lines(file)) ?? []).entries()) {
      const at = text.indexOf(name);
      if (at < 0 || !/["'`/\\]/.test(text[at - 1] ?? "") || !/["'`]/.test(text[at + name.length] ?? ""))
        continue;
      const line = index + 1;
      const user = siteAtLine(scene, file, line);
      uses.push(
        ...settle(scene, { user, line, relation: "mentions", doubt: "name-only", chance: CHANCE.otherDoubt }),
      );
    }
  }
  return uses;
}

/** `__snapshots__/a.test.ts.snap` belongs to `a.test.ts`. */
function snapshotOwner(scene: Scene, path: string): Use[] {
  const owner = scene.snapshot.fileAt(path.replace(/__snapshots__\/([^/]+)\.snap$/, "$1"));
  if (!owner || !testsIn(scene, owner).isRunnable) return [];
  return [{ user: topOf(owner), line: 1, relation: "reads", chance: 1, isDeferred: true }];
}
