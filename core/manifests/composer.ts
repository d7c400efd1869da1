import { folderOf, follow } from "../base/folders.ts";
import { tableAt, textAt, textsAt } from "./data.ts";
import { readJson } from "./json.ts";
import type { Dependency, Manifest } from "./manifest.ts";

export interface ComposerManifest extends Manifest {
  /** The PSR-4 entries: the folder in which the classes of a namespace lie. */
  autoloads: { prefix: string; folder: string }[];
  /** The files that are loaded before anything else in development. */
  developmentFiles: string[];
  /** The folder of the installed programs. */
  binaries: string;
}

export function readComposer(text: string, path: string): ComposerManifest {
  const json = readJson(text);
  const { fields } = json;
  const located = (written: string[]) => written.flatMap((each) => follow(folderOf(path), each) ?? []);
  const required = (section: string, scope: Dependency["scope"]) =>
    json
      .texts(tableAt(fields, section))
      // A name without a vendor is PHP itself or one of its extensions.
      .filter(({ name }) => name.includes("/"))
      .map(({ name, value, line }) => ({ name, version: value, scope, line }));
  return {
    provides: json.nameIn(fields),
    dependencies: [...required("require", "runtime"), ...required("require-dev", "development")],
    autoloads: ["autoload", "autoload-dev"]
      .flatMap((section) => Object.entries(tableAt(fields, section, "psr-4")))
      .flatMap(([prefix, folders]) => located(textsAt(folders)).map((folder) => ({ prefix, folder }))),
    developmentFiles: located(textsAt(fields, "autoload-dev", "files")),
    binaries: located([textAt(fields, "config", "bin-dir") ?? "vendor/bin"])[0] ?? folderOf(path),
  };
}
