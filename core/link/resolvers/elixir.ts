import { isProduct } from "../../base/file-role.ts";
import { groupBy } from "../../base/groups.ts";
import { readMix } from "../../manifests/mix.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import { external, fileModule, type Resolver, resolvedTo } from "../resolver.ts";
import { manifestsNamed, narrowed, projects } from "./shared.ts";

/** A module's name is global, and says nothing of its file. */
export async function openElixir(context: ResolutionContext): Promise<Resolver> {
  const projectOf = projects(context, /^mix\.exs$/);
  const manifests = await manifestsNamed(context, "mix.exs", readMix);
  const applications = new Map(manifests.map(({ folder, provides }) => [folder, provides?.name]));
  const byRepo = groupBy(manifests, ({ manifest }) => manifest.repo);
  const declarers = context.namespaces(["elixir"]);

  function isVisible(from: IndexedFile, file: IndexedFile): boolean {
    if (file === from) return true;
    if (file.path.endsWith("_test.exs")) return false;
    if (projectOf(file) === projectOf(from)) return isProduct(file.path) || !isProduct(from.path);
    // The applications of an umbrella may share their test support. Scripts are not compiled.
    if (!file.path.endsWith(".ex")) return false;
    if (file.repo === from.repo) return isProduct(file.path) || !isProduct(from.path);
    const application = applications.get(projectOf(file));
    const isDependency = byRepo
      .get(from.repo)
      ?.some((it) => it.dependencies.some(({ name }) => name === application));
    return !!isDependency && isProduct(file.path);
  }

  return {
    resolve(from, { specifier }) {
      const found = narrowed(
        (declarers.get(specifier) ?? []).filter((file) => isVisible(from, file)),
        (file) => file === from,
        (file) => projectOf(file) === projectOf(from),
        ({ repo }) => repo === from.repo,
      );
      return found.length > 0 ? resolvedTo(found.map(fileModule), [], "several-providers") : external();
    },
  };
}
