import { basename, extname } from "../base/paths.ts";
import { childrenOf, childText, readXml } from "../base/xml.ts";
import type { Dependency, Manifest } from "./manifest.ts";

/** A project file, a file of shared properties, or a `packages.config`. */
export function readNuget(text: string, path: string): Manifest {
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
}
