import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { lineFinder } from "../../../base/lines.ts";
import { parseJsonTable } from "../../../link/manifests/data.ts";
import type { Dependency, Format } from "../types.ts";

/** Reads the strings of a JSON object, each with its line. */
function open(text: string) {
  parseJsonTable(text);
  const root = parseTree(text, [], { allowTrailingComma: true });
  const lineAt = lineFinder(text);
  const nodeAt = (path: string) => root && findNodeAtLocation(root, path.split("."));
  const entry = (name: string, node: Node | undefined) =>
    node?.type === "string" ? [{ name, value: String(node.value), line: lineAt(node.offset) }] : [];
  const entries = (path: string) => {
    const node = nodeAt(path);
    const properties = node?.type === "object" ? (node.children ?? []) : [];
    return properties.flatMap(({ children: [key, value] = [] }) => entry(String(key?.value), value));
  };
  return {
    entries,
    text: (path: string) => entry(path, nodeAt(path)),
    provides: entry("", nodeAt("name")).map(({ value, line }) => ({ name: value, line }))[0],
    dependencies: (scope: Dependency["scope"], ...sections: string[]): Dependency[] =>
      sections.flatMap(entries).map(({ name, value, line }) => ({ name, version: value, scope, line })),
  };
}

/** `"alias": "npm:real@1"` installs `real`. */
function unaliased(dependency: Dependency): Dependency {
  const [, name, version] = /^npm:(@?[^@]+)@?(.*)/s.exec(dependency.version ?? "") ?? [];
  return name ? { ...dependency, name, version } : dependency;
}

export const npm: Format = {
  ecosystem: "npm",
  read(text) {
    const json = open(text);
    const commands = json.entries("bin").map((entry) => ({ ...entry, name: `command ${entry.name}` }));
    const scripts = ["start", "dev", "serve", "test"].flatMap((name) =>
      json.text(`scripts.${name}`).map((entry) => ({ ...entry, name: `npm run ${name}` })),
    );
    const entries = [...json.text("bin"), ...commands, ...json.text("main"), ...scripts];
    return {
      provides: json.provides,
      dependencies: [
        ...json.dependencies("runtime", "dependencies", "peerDependencies", "optionalDependencies"),
        ...json.dependencies("development", "devDependencies"),
      ].map(unaliased),
      entries: entries.map(({ name, value, line }) => ({ name, target: value, line })),
    };
  },
};

export const composer: Format = {
  ecosystem: "composer",
  read(text) {
    const json = open(text);
    const required = [
      ...json.dependencies("runtime", "require"),
      ...json.dependencies("development", "require-dev"),
    ];
    // A name without a vendor is PHP itself or one of its extensions.
    return { provides: json.provides, dependencies: required.filter(({ name }) => name.includes("/")) };
  },
};
