import { isType } from "../../extract/facts.ts";
import { folderOf, nameOf } from "../../folders.ts";
import type { Site } from "../../link/bind/index.ts";
import { isWithin } from "../../paths.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { isTestPath } from "../reach/audience.ts";
import { declarationAt, parentOf, remembered, type Scene } from "../scene.ts";
import { decoratorNames, testsIn } from "./recognise.ts";

const HOOK_NAME =
  /^_?(?:(?:async)?(?:set_?up|tear_?down)\w*|(?:before|after)_(?:all|each|setup)|InitializeAsync|Dispose)$/i;
const HOOK_ANNOTATION = /^(?:(?:Before|After)\w*|(?:OneTime)?(?:SetUp|TearDown)|\w+(?:Initialize|Cleanup))$/;

/** Whether a test runner runs a function by itself, around the tests. */
export function isHook(scene: Scene, site: Site): boolean {
  const { file, declaration } = site;
  const name = declarationAt(scene, site)?.name ?? "";
  if (file.language === "go") return name === "TestMain" || name === "init";
  if (name === "main" && /^(?:c|cpp|rust)$/.test(file.language)) return true;
  if (HOOK_NAME.test(name) || name.startsWith("pytest_") || isAutouse(scene, site)) return true;
  return decoratorNames(scene, file, declaration).some((decorator) => HOOK_ANNOTATION.test(decorator));
}

function isAutouse({ binder }: Scene, { file, declaration }: Site): boolean {
  const { expressions, definitions } = binder.code(file);
  return (definitions[declaration]?.decorators ?? []).some((decorator) => {
    const call = expressions[decorator];
    const given = call?.kind === "call" ? call.items.map((item) => expressions[item]) : [];
    return given.some((entry) => entry?.kind === "entry" && entry.name === "autouse");
  });
}

/** Whether a type holds tests, its own or inherited ones. */
export function isSuite(scene: Scene, site: Site): boolean {
  const declaration = declarationAt(scene, site);
  if (!declaration || !isType(declaration.kind)) return false;
  const holdsCases = ({ file, declaration }: Site) =>
    testsIn(scene, file).cases.some(
      (test) => parentOf(scene, { file, declaration: test.declaration }).declaration === declaration,
    );
  if (holdsCases(site)) return true;
  if (!testsIn(scene, site.file).isTestCode) return false;
  return scene.binder.ancestors(site).some((base) => base.kind === "instance" && holdsCases(base.site));
}

/** The test files that a runner loads a file for, although none imports it. */
export function testsServedBy(scene: Scene, file: IndexedFile): IndexedFile[] {
  const folder = folderOf(file.path);
  if (nameOf(file.path) === "conftest.py") {
    return testsBelow(scene, folder).filter(({ language }) => language === "python");
  }
  return file.path.endsWith("_test.go") ? runnableGoTests(scene, folder) : [];
}

const runnableGoTests = remembered((scene, folder: string) =>
  testsBelow(scene, folder).filter(({ path }) => folderOf(path) === folder && path.endsWith(".go")),
);

/** The files in a folder that their path marks as tests, and that a runner takes. */
export const testsBelow = remembered((scene, folder: string) =>
  scene.snapshot.files.filter(
    (file) => isWithin(file.path, folder) && isTestPath(file) && testsIn(scene, file).isRunnable,
  ),
);
