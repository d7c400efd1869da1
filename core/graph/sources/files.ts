import type { GraphNode } from "../../api/graph.ts";
import { isParsedCode } from "../../base/languages.ts";
import { fileNode, fileOf, repoNode } from "../../nodes/nodes.ts";
import { afterKind, type GraphSource, type Link } from "../../nodes/source.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";

export const hasParsedCode = ({ language }: IndexedFile) => isParsedCode(language);

function repoNodes({ catalog }: Snapshot): GraphNode[] {
  return catalog.repos.map(({ path }) => repoNode(path));
}

function holding(file: IndexedFile): Link {
  const { path, repo } = file;
  return { from: repoNode(repo), to: fileNode(file), relation: "defines", path, line: 1, basis: "proven" };
}

/** Repositories and files. Any indexed file has a node, but only code is listed under its repository. */
export const files: GraphSource = {
  relations: ["defines"],

  nodes: (snapshot) => ({
    all: () => [...repoNodes(snapshot), ...snapshot.files.filter(hasParsedCode).map(fileNode)],

    withKey(key) {
      const file = snapshot.fileAt(afterKind("file", key) ?? "");
      return file ? fileNode(file) : repoNodes(snapshot).find((node) => node.key === key);
    },

    named(name) {
      const exact = snapshot.fileAt(name);
      const ending = `/${name}`;
      // A bare word such as `build` is more likely a symbol than a script or a Makefile's neighbour.
      const isNamed = (file: IndexedFile) =>
        file.path.endsWith(ending) && (/[./]/.test(name) || hasParsedCode(file));
      const repos = repoNodes(snapshot).filter(({ key }) => key === `repo:${name}` || key.endsWith(ending));
      return [...repos, ...(exact ? [exact] : snapshot.files.filter(isNamed)).map(fileNode)];
    },

    containing: () => [...repoNodes(snapshot), ...snapshot.files.filter(hasParsedCode).map(fileNode)],
  }),

  edges: (snapshot) => ({
    outgoing({ key }) {
      const repo = afterKind("repo", key);
      return repo === undefined
        ? []
        : snapshot.files.filter((file) => file.repo === repo && hasParsedCode(file)).map(holding);
    },

    incoming(node) {
      const file = fileOf(snapshot, node);
      const isHeld =
        file && hasParsedCode(file) && snapshot.catalog.repos.some(({ path }) => path === file.repo);
      return isHeld ? [holding(file)] : [];
    },
  }),
};
