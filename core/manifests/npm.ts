import { type Table, tableAt, textsAt } from "./data.ts";
import { readJson } from "./json.ts";
import type { Dependency, Manifest } from "./manifest.ts";

const SECTIONS = ["dependencies", "peerDependencies", "optionalDependencies", "devDependencies"] as const;
/** If several sections name a package, the last of these gives its range. */
const PRECEDENCE = ["peerDependencies", "optionalDependencies", "devDependencies", "dependencies"] as const;
const START_SCRIPTS = ["start", "dev", "serve", "test"];

export interface NpmManifest extends Manifest {
  /** By the name that code imports, each dependency's version range or location as written. */
  ranges: Map<string, string>;
  /** The patterns that name its member packages. */
  workspaces: string[];
  /** Its scripts or, in Deno, its tasks. */
  scripts: Map<string, string>;
  /** The whole file, for `exports` and for the options of tools. */
  fields: Table;
}

/** A `package.json`, or a `deno.json`. */
export function readNpm(text: string): NpmManifest {
  const json = readJson(text);
  const { fields } = json;
  const section = (name: string) => json.texts(tableAt(fields, name));
  const valuesIn = (names: readonly string[]) =>
    new Map(names.flatMap(section).map(({ name, value }) => [name, value]));
  const own = (key: string) => json.texts(fields).filter(({ name }) => name === key);
  const entries = [
    ...own("bin"),
    ...section("bin").map((entry) => ({ ...entry, name: `command ${entry.name}` })),
    ...own("main"),
    ...START_SCRIPTS.flatMap((key) => section("scripts").filter(({ name }) => name === key)).map((entry) => {
      return { ...entry, name: `npm run ${entry.name}` };
    }),
  ];
  return {
    provides: json.nameIn(fields),
    dependencies: SECTIONS.flatMap((key) =>
      section(key).map(({ name, value, line }): Dependency => {
        // `"alias": "npm:real@1"` installs `real`.
        const [, real = name, version = value] = /^npm:(@?[^@]+)@?(.*)/s.exec(value) ?? [];
        const scope = key === "devDependencies" ? "development" : "runtime";
        return { name: real, version, scope, line, ...(key === "peerDependencies" && { isPeer: true }) };
      }),
    ),
    entries: entries.map(({ name, value, line }) => ({ name, target: value, line })),
    ranges: valuesIn(PRECEDENCE),
    workspaces: [...textsAt(fields, "workspaces"), ...textsAt(fields, "workspaces", "packages")],
    scripts: valuesIn(["scripts", "tasks"]),
    fields,
  };
}
