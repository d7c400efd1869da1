/** A script that is sourced runs in the shell of whoever sources it. */

import { TERMS } from "../../extract/terms.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { exportedBy } from "./exports.ts";
import type { Unit, Values } from "./model.ts";
import { doubted, NONE } from "./values.ts";

const MAX_LOADERS = 64;
/** A single word is mostly a program's name, and a variable may come from the environment. */
const DISTINCTIVE_FUNCTION = /^[^$].*[_:.-]|^_/;

/** What a name that a script neither defines nor sources may mean. */
export function inSharedShell(unit: Unit, name: string): Values {
  const { world, file } = unit;
  const definers = world
    .filesWith(TERMS.export(name))
    .filter((it) => it.language === "shell" && it.repo === file.repo);
  // A variable in lower case is mostly a caller's local one.
  if (definers.length === 0 || /^\$[a-z]+$/.test(name)) return NONE;
  const { loaders, outermost } = loadersOf(unit);
  const found = exportedBy(world, loaders, name);
  // Where some program has the unit without this definition, it may have another.
  const isSure = () =>
    definers.length === 1 ||
    // Scripts that load it by a glob are not known, and programs often each set one variable.
    (!name.startsWith("$") && (outermost?.every((it) => exportedBy(world, [it], name).length > 0) ?? false));
  if (found.length > 0) return found.length === 1 && isSure() ? found : doubted(found, "several-targets");
  if (!DISTINCTIVE_FUNCTION.test(name)) return NONE;
  const reachable = definers.filter((it) => unit.isTest || !world.unit(it).isTest);
  return doubted(exportedBy(world, reachable, name), "name-only");
}

/** The scripts that source a unit, however indirectly, and those of them that nothing sources, if all are known. */
function loadersOf({ world, file }: Unit): { loaders: IndexedFile[]; outermost?: IndexedFile[] } {
  const { modules, imports, snapshot } = world;
  const sources = (loader: IndexedFile, loaded: IndexedFile) =>
    modules.factsOf(loader).imports.some(({ kind }, index) => {
      const { status, modules: found } = modules.resolutionOf(loader, index);
      return kind === "import" && status === "resolved" && found[0]?.files[0] === loaded;
    });
  const reached = new Set([file]);
  const outermost: IndexedFile[] = [];
  for (const loaded of reached) {
    let isSourced = false;
    for (const id of imports.importersOf(loaded.id)) {
      if (reached.size > MAX_LOADERS) return { loaders: [...reached].slice(1) };
      const loader = snapshot.file(id);
      // What a test defines before it sources the product is a stand-in.
      const isStandIn = world.unit(loader).isTest && !world.unit(file).isTest;
      if (isStandIn || !sources(loader, loaded)) continue;
      reached.add(loader);
      isSourced = true;
    }
    if (!isSourced) outermost.push(loaded);
  }
  return { loaders: [...reached].slice(1), outermost };
}
