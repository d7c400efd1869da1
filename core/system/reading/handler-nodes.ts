import type { GraphNode } from "../../api/graph.ts";
import { addTo } from "../../base/groups.ts";
import { lastCovering } from "../../base/ranges.ts";
import { cached } from "../../base/remember.ts";
import { nodeAt, nodesIn } from "../../nodes/nodes.ts";
import type { InlineHandler, InlineHandlers, Link } from "../../nodes/source.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import type { Handler } from "./places.ts";

const INLINE = "#(inline:";

export const isInlineKey = (key: string) => key.includes(INLINE);

export function handlerNode(
  snapshot: Snapshot,
  file: IndexedFile,
  { declaration, start }: Handler,
): GraphNode {
  if (declaration !== undefined) return nodeAt(snapshot, { file, declaration });
  return { key: `function:${file.path}${INLINE}${start})`, kind: "function", path: file.path, line: start };
}

export function definitionOfInline(snapshot: Snapshot, file: IndexedFile, to: GraphNode): Link {
  const line = to.line ?? 1;
  const from = nodesIn(snapshot, file).atLine(line);
  return { from, to, relation: "defines", path: file.path, line, basis: "proven" };
}

/** The handlers that are an inline function or a variable's value. Add them all before looking one up by its line. */
export class InlineHandlerTable implements InlineHandlers {
  readonly #byKey = new Map<string, InlineHandler>();
  readonly #byFile = new Map<string, InlineHandler[]>();
  readonly #finders = new Map<string, (line: number) => InlineHandler | undefined>();

  add(node: GraphNode, handler: Handler): void {
    if (this.#byKey.has(node.key) || !(isInlineKey(node.key) || node.kind === "variable")) return;
    const entry = { ...handler, node };
    this.#byKey.set(node.key, entry);
    addTo(this.#byFile, handler.file, entry);
  }

  withKey(key: string): InlineHandler | undefined {
    return this.#byKey.get(key);
  }

  at(path: string, line: number): InlineHandler | undefined {
    const find = cached(this.#finders, path, () => {
      const handlers = (this.#byFile.get(path) ?? [])
        .toReversed()
        .sort((a, b) => a.start - b.start || b.end - a.end);
      const covering = lastCovering(handlers);
      return (at: number) => handlers[covering(at)];
    });
    return find(line);
  }
}
