import { folderOf, follow, inFolder, nameOf } from "../../base/folders.ts";
import { groupBy } from "../../base/groups.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import { external, fileModule, type Resolver, resolvedTo } from "../resolver.ts";
import { narrowed, projects } from "./shared.ts";

/** The folders of a project that Bundler, RSpec and Rake put on the load path. */
const OWN_LOAD_PATH = ["lib", "spec", "test"];

export function openRuby(context: ResolutionContext): Resolver {
  const projectOf = projects(context, /^Gemfile$|\.gemspec$/);
  const sources = context.filesWhere(({ language }) => language === "ruby");
  const byRepo = groupBy(sources, ({ repo }) => repo);
  const gems = new Set(sources.filter(({ path }) => path.endsWith(".gemspec")).map(projectOf));

  function isOnLoadPath(from: IndexedFile, file: IndexedFile, name: string): boolean {
    const project = projectOf(file);
    const isUnder = (folder: string) => file.path === inFolder(project, `${folder}/${name}`);
    if (project === projectOf(from)) return OWN_LOAD_PATH.some(isUnder);
    return isUnder("lib") && (file.repo === from.repo || gems.has(project));
  }

  return {
    resolve(from, { specifier, form }) {
      const name = specifier.endsWith(".rb") ? specifier : `${specifier}.rb`;
      if (form === "relative" || name.startsWith(".")) {
        // A plain `require "./x"` starts from where the program is run.
        const file = context.fileAt(
          follow(form === "relative" ? folderOf(from.path) : projectOf(from), name),
        );
        return resolvedTo(file ? [fileModule(file)] : []);
      }
      const found = narrowed(
        context.filesNamed(nameOf(name)).filter((file) => isOnLoadPath(from, file, name)),
        (file) => projectOf(file) === projectOf(from),
        ({ repo }) => repo === from.repo,
      );
      return found.length > 0 ? resolvedTo(found.map(fileModule), [], "several-providers") : external();
    },
    typeScopeOf: ({ repo }) => repo,
    // Constants are global, and an autoloader finds them without any `require`.
    packageOf: (file) => byRepo.get(file.repo) ?? [file],
  };
}
