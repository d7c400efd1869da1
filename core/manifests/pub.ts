import { folderOf, follow } from "../base/folders.ts";
import { tableAt, textAt, textsAt } from "./data.ts";
import type { Dependency, Manifest, ManifestReader } from "./manifest.ts";
import { yamlDocumentsReader } from "./yaml.ts";

export interface Pubspec extends Manifest {
  /** By name, the folders of the packages that it takes from a path. */
  paths: Map<string, string>;
  /** The folders of its workspace's packages. */
  members: string[];
  usesFlutter: boolean;
}

/** Loads the reader of `pubspec.yaml`, which needs the YAML parser. */
export async function pubspecReader(): Promise<ManifestReader<Pubspec>> {
  const readYaml = await yamlDocumentsReader();
  return (text, path) => {
    const [yaml] = readYaml(text);
    const provides = yaml?.nameIn(yaml.fields);
    if (!yaml || !provides) throw new Error("A pubspec must have a name.");
    const section = (name: string) => yaml.entries(tableAt(yaml.fields, name));
    const listed = (name: string, scope: Dependency["scope"]) =>
      section(name).map(({ name, value, line }) => {
        return { name, version: textAt(value) ?? textAt(value, "version"), scope, line };
      });
    const all = ["dependencies", "dev_dependencies", "dependency_overrides"].flatMap(section);
    const located = (written: string | undefined) => (written && follow(folderOf(path), written)) || [];
    return {
      provides,
      dependencies: [...listed("dependencies", "runtime"), ...listed("dev_dependencies", "development")],
      paths: new Map(
        all.flatMap(({ name, value }) =>
          [located(textAt(value, "path"))].flat().map((folder) => [name, folder] as const),
        ),
      ),
      members: textsAt(yaml.fields, "workspace").flatMap(located),
      usesFlutter: all.some(({ value }) => textAt(value, "sdk") === "flutter"),
    };
  };
}
