import { childrenOf, childText, readXml } from "../base/xml.ts";
import type { Dependency, Manifest } from "./manifest.ts";

export interface MavenManifest extends Manifest {
  /** The folders of its modules, relative to its own, in any profile. */
  modules: string[];
  /** The artifacts of the plugins that it names, in any profile. */
  plugins: string[];
}

export function readMaven(text: string): MavenManifest {
  const { root, lineOf } = readXml(text);
  const group = childText(root, "groupId") ?? childText(childrenOf(root, "parent")[0], "groupId") ?? "";
  const properties = new Map(
    childrenOf(childrenOf(root, "properties")[0]).map((entry) => [entry.name, entry.text.trim()]),
  );
  properties.set("project.groupId", group).set("project.parent.groupId", group);
  const filled = (value?: string) =>
    value?.replace(/\$\{([\w.-]+)\}/g, (hole, name: string) => properties.get(name) ?? hole);
  const named = (element: typeof root, groupId = childText(element, "groupId")) => {
    const [artifact] = childrenOf(element, "artifactId");
    return artifact
      ? [{ name: `${filled(groupId)}:${filled(artifact.text.trim())}`, line: lineOf(artifact) }]
      : [];
  };
  const listed = childrenOf(root, "dependencies").flatMap((list) => childrenOf(list, "dependency"));
  const dependencies = [...childrenOf(root, "parent"), ...listed].flatMap((element) =>
    named(element).map((dependency): Dependency => {
      const scope = childText(element, "scope") === "test" ? "development" : "runtime";
      return { ...dependency, version: filled(childText(element, "version")), scope };
    }),
  );
  const elements = [root];
  for (const element of elements) for (const child of childrenOf(element)) elements.push(child);
  const all = (tag: string) => elements.filter(({ name }) => name === tag);
  return {
    provides: named(root, group)[0],
    dependencies,
    modules: all("module").map(({ text }) => text.trim().replace(/^\.\/|\/$/g, "")),
    plugins: all("plugin").flatMap((plugin) => childText(plugin, "artifactId") ?? []),
  };
}
