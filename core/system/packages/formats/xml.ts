import { basename, extname } from "../../../base/paths.ts";
import { childrenOf, childText, readXml } from "../../../base/xml.ts";
import type { Dependency, Format } from "../types.ts";

export const maven: Format = {
  ecosystem: "maven",
  read(text) {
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
    return { provides: named(root, group)[0], dependencies };
  },
};

/** A project file, a file of shared properties, or a `packages.config`. */
export const nuget: Format = {
  ecosystem: "nuget",
  read(text, path) {
    const { root, lineOf } = readXml(text);
    const stem = (file: string) => basename(file, extname(file));
    const items = [root, ...childrenOf(root)].flatMap((group) => childrenOf(group));
    const dependencies = items.flatMap((item): Dependency[] => {
      const { Include, Version, PrivateAssets, id, version } = item.attributes;
      const names = new Map([
        ["PackageReference", Include],
        ["ProjectReference", Include && stem(Include)],
        ["package", id],
      ]);
      const name = names.get(item.name);
      const isTool = (PrivateAssets ?? childText(item, "PrivateAssets"))?.toLowerCase() === "all";
      const details = { version: Version ?? version ?? childText(item, "Version"), line: lineOf(item) };
      return name ? [{ name, scope: isTool ? "development" : "runtime", ...details }] : [];
    });
    const id = items.find((item) => item.name === "PackageId" && !item.text.includes("$"));
    const provides = { name: id?.text.trim() ?? stem(path), line: lineOf(id ?? root) };
    return { provides: path.endsWith("proj") ? provides : undefined, dependencies };
  },
};
