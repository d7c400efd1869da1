import { DECLARED_KINDS, type GraphNode } from "../../api/graph.ts";
import { addTo } from "../../base/groups.ts";
import { fold } from "../../base/terms.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import { TERMS } from "../../extract/terms.ts";
import { fileAround, nameOfNode, nodesIn } from "../../nodes/nodes.ts";
import type { GraphSource, Link } from "../../nodes/source.ts";
import { declaresTerm } from "../../store/name-terms.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import { hasParsedCode } from "./files.ts";

const KIND_PREFIX = new RegExp(`^(${DECLARED_KINDS.join("|")}):`, "i");

/** Functions, types and variables, and what defines each. */
export const declarations: GraphSource = {
  relations: ["defines"],

  nodes(snapshot) {
    function* declaredIn(files: readonly IndexedFile[]) {
      for (const file of files) yield* nodesIn(snapshot, file).distinct;
    }
    return {
      all: () => declaredIn(snapshot.files.filter(hasParsedCode)),
      containing: (text) => declaredIn(filesWithPart(snapshot, text)),

      withKey(key) {
        const rest = key.replace(KIND_PREFIX, "");
        // Both a path and a name may hold a `#`.
        for (let hash = rest.indexOf("#"); hash >= 0; hash = rest.indexOf("#", hash + 1)) {
          const file = snapshot.fileAt(rest.slice(0, hash));
          if (file) return nodesIn(snapshot, file).withKey(key);
        }
        return undefined;
      },

      named(written) {
        const name = written.replaceAll("::", ".").replace(/\(\)$/, "");
        const files = filesWithAny(snapshot, "structure", [
          declaresTerm(name.slice(name.lastIndexOf(".") + 1)),
        ]);
        // In Ruby, `Type.name` may also mean the class method that is keyed `Type.self.name`.
        const fits = (own: string) =>
          [own, own.replace(".self.", ".")].some((it) => `.${it}`.endsWith(`.${name}`));
        const found = [...declaredIn(files)].filter((node) => fits(nameOfNode(node)));
        const isField = ({ declaredAs }: GraphNode) => declaredAs === "field";
        return found.every(isField) ? found : found.filter((node) => !isField(node));
      },
    };
  },

  edges(snapshot) {
    const known = new Map<IndexedFile, Definitions>();
    const definitionsAround = (node: GraphNode) => {
      const file = fileAround(snapshot, node);
      if (file && !known.has(file)) known.set(file, definitionsIn(snapshot, file));
      return file && known.get(file);
    };
    return {
      outgoing: (node) => definitionsAround(node)?.from.get(node.key) ?? [],
      incoming: (node) => definitionsAround(node)?.to.get(node.key) ?? [],
    };
  },
};

interface Definitions {
  from: Map<string, Link[]>;
  to: Map<string, Link[]>;
}

function definitionsIn(snapshot: Snapshot, file: IndexedFile): Definitions {
  const definitions: Definitions = { from: new Map(), to: new Map() };
  const inFile = nodesIn(snapshot, file);
  snapshot.declarations(file).forEach(({ parent, container, line }, index) => {
    const to = inFile.nodes[index];
    if (!to || definitions.to.has(to.key)) return;
    const receiver =
      parent === undefined && container ? inFile.withKey(`type:${file.path}#${container}`) : undefined;
    const from = receiver ?? inFile.around(parent ?? TOP_LEVEL);
    const link: Link = { from, to, relation: "defines", path: file.path, line, basis: "proven" };
    addTo(definitions.from, from.key, link);
    addTo(definitions.to, to.key, link);
  });
  return definitions;
}

/** The files that may declare something whose key holds `text`. A match in the path alone is left to the file's node. */
function filesWithPart(snapshot: Snapshot, text: string): IndexedFile[] {
  const [path = "", name] = text.replace(KIND_PREFIX, "").toLowerCase().split("#");
  const withPath = (test: (path: string) => boolean) =>
    snapshot.files.filter((file) => hasParsedCode(file) && test(file.path.toLowerCase()));
  if (name === undefined && KIND_PREFIX.test(text)) return withPath((other) => other.startsWith(path));
  const inFiles = name !== undefined && path !== "" ? withPath((other) => other.endsWith(path)) : [];
  if (inFiles.length > 0) return inFiles;

  const word = fold(text.split(/[#.]/).findLast(Boolean) ?? "");
  const holdsWord = (term: string) => fold(term.slice(2)).includes(word);
  const { structure } = snapshot;
  // A Go method's key starts with a type that another file may declare.
  const types = structure.termsStartingWith(TERMS.type("")).filter(holdsWord);
  const starts = name === undefined ? [""] : [word, `#${word}`];
  const names = starts.flatMap((start) => structure.termsStartingWith(declaresTerm(start))).filter(holdsWord);
  return filesWithAny(snapshot, "structure", [...names, ...types]);
}
