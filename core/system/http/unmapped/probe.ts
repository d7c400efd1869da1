import { roleOf } from "../../../base/file-role.ts";
import { familyOf } from "../../../base/languages.ts";
import { isWithin } from "../../../base/paths.ts";
import { cached } from "../../../base/remember.ts";
import { openBinder } from "../../../link/bind/index.ts";
import { ConfiguredPaths } from "../../../link/flow/configured-paths.ts";
import { Flow } from "../../../link/flow/flow.ts";
import { peekImportTable } from "../../../link/import-table.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import { dependenciesOf } from "../../packages/manifests.ts";
import type { FileFilter } from "../../reading/likely-files.ts";
import { likelyFiles } from "../../reading/likely-files.ts";
import { DOCUMENTS } from "../documents.ts";
import { configFilesOf, READERS } from "../frameworks/index.ts";
import { RouteTree } from "../route-tree.ts";
import { type HasRoutes, routesAmong } from "./served.ts";

const LIKELIEST = /rout|urls|controller|resource|endpoint/i;
const GROWTH = 6;

/** Gives the readers more and more of a folder's files until one finds a route. Usually the first few files do. */
export async function routeProbe(snapshot: Snapshot): Promise<HasRoutes> {
  const imports = await peekImportTable(snapshot);
  const configFiles = await configFilesOf(snapshot);
  const dependenciesIn = await dependenciesOf(snapshot);
  const { operations } = await DOCUMENTS.peek(snapshot);
  const flow = new Flow(
    snapshot,
    await openBinder(snapshot, imports),
    imports,
    new ConfiguredPaths(configFiles),
  );
  const likely = new Map<readonly FileFilter[], IndexedFile[]>();
  const filesFor = (filters: readonly FileFilter[]) =>
    cached(likely, filters, () => likelyFiles(snapshot, imports, filters));
  const all = await Promise.all(
    READERS.map(async (it) => ("load" in it ? { ...it, ...(await it.load(snapshot)) } : it)),
  );
  const found: HasRoutes[] = [];

  return (folder, family) => {
    if (found.some((has) => has(folder, family))) return true;
    const readers = all.filter(({ filters }) =>
      filters.some((it) => it.languages.map(familyOf).includes(family)),
    );
    // Other projects' settings can change a path, but not whether there is one.
    const own = new Map([...configFiles].filter(([{ path }]) => isWithin(path, folder)));
    const rank = ({ path }: IndexedFile) => (roleOf(path) === "test" ? 2 : Number(!LIKELIEST.test(path)));
    const lists = readers.map((reader) =>
      filesFor(reader.filters)
        .filter((file) => isWithin(file.path, folder) && familyOf(file.language) === family)
        .sort((a, b) => rank(a) - rank(b)),
    );
    for (
      let most = 2, before = -1;
      lists.some(({ length }) => length > before);
      before = most, most *= GROWTH
    ) {
      for (const [at, reader] of readers.entries()) {
        const files = lists[at] ?? [];
        if (files.length <= before) continue;
        const tree = new RouteTree();
        reader.read(
          files.slice(0, most).sort((a, b) => a.id - b.id),
          { flow, tree, configFiles: own, dependenciesIn, operations },
        );
        if (tree.routes.length === 0) continue;
        const has = routesAmong(snapshot, tree.endpoints());
        found.push(has);
        if (has(folder, family)) return true;
      }
    }
    return false;
  };
}
