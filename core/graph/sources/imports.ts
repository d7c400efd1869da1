import type { GraphNode } from "../../api/graph.ts";
import { TERMS } from "../../extract/terms.ts";
import { fileImports } from "../../link/file-imports.ts";
import { importTableOf } from "../../link/import-table.ts";
import { type Modules, openModules } from "../../link/modules.ts";
import { fileNode, fileOf } from "../../nodes/nodes.ts";
import { afterKind, type GraphSource, type Link } from "../../nodes/source.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import { hasParsedCode } from "./files.ts";

/** Imports between files. One that leads to no file of the workspace ends at a `module` node. */
export const imports: GraphSource = {
  relations: ["imports", "reexports"],

  async nodes(snapshot) {
    const modules = await openModules(snapshot);
    const moduleNodes = (files: readonly IndexedFile[]) =>
      files.flatMap((file) => linksOf(modules, file).flatMap(({ to }) => (to.kind === "module" ? [to] : [])));
    const withSpecifier = (test: (specifier: string) => boolean) => {
      const prefix = TERMS.import("");
      const terms = snapshot.structure.termsStartingWith(prefix);
      const wanted = terms.filter((term) => test(term.slice(prefix.length)));
      return filesWithAny(snapshot, "structure", wanted).filter(hasParsedCode);
    };

    return {
      all: () => moduleNodes(snapshot.files.filter(hasParsedCode)),

      withKey(key) {
        const specifier = afterKind("module", key);
        if (specifier === undefined) return undefined;
        return moduleNodes(filesImporting(snapshot, specifier)).find((node) => node.key === key);
      },

      /** A specifier such as `django.utils.text` also names the file that it leads to. */
      named(name) {
        const specifier = afterKind("module", name) ?? name;
        if (specifier.startsWith(".")) return [];
        return filesImporting(snapshot, specifier).flatMap((file) =>
          modules.factsOf(file).imports.flatMap((imported, index) => {
            if (imported.specifier !== specifier || imported.kind === "implied") return [];
            const found = modules.resolutionOf(file, index).modules;
            return found.length === 0
              ? [moduleNode(specifier)]
              : found.flatMap(({ files }) => files.map(fileNode));
          }),
        );
      },

      containing(text) {
        if (text.includes("#") && !/^module:/i.test(text)) return [];
        const part = text.toLowerCase();
        return moduleNodes(withSpecifier((specifier) => `module:${specifier.toLowerCase()}`.includes(part)));
      },
    };
  },

  async edges(snapshot) {
    const modules = await openModules(snapshot);
    const table = await importTableOf(snapshot);
    const importersOf = (node: GraphNode) => {
      const file = fileOf(snapshot, node);
      if (file) return Array.from(table.importersOf(file.id), (id) => snapshot.file(id));
      const specifier = afterKind("module", node.key);
      return specifier === undefined ? [] : filesImporting(snapshot, specifier);
    };
    return {
      outgoing(node) {
        const file = fileOf(snapshot, node);
        return file ? linksOf(modules, file) : [];
      },
      incoming: (node) =>
        importersOf(node).flatMap((file) => linksOf(modules, file).filter(({ to }) => to.key === node.key)),
    };
  },
};

function moduleNode(specifier: string): GraphNode {
  return { key: `module:${specifier}`, kind: "module" };
}

function linksOf(modules: Modules, file: IndexedFile): Link[] {
  const from = fileNode(file);
  return fileImports(modules, file).flatMap(({ imported, resolution, files }) => {
    const { specifier, kind, line } = imported;
    const { status, reason } = resolution;
    if (specifier === "") return [];
    const targets = resolution.modules.length === 0 ? [moduleNode(specifier)] : files.map(fileNode);
    return targets.map((to): Link => {
      const relation = kind === "reexport" ? "reexports" : "imports";
      const basis = status === "ambiguous" ? "possible" : "proven";
      return { from, to, relation, path: file.path, line, basis, ...(reason && { reason }) };
    });
  });
}

function filesImporting(snapshot: Snapshot, specifier: string): IndexedFile[] {
  return filesWithAny(snapshot, "structure", [TERMS.import(specifier)]).filter(hasParsedCode);
}
