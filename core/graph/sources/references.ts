import { REFERENCE_RELATIONS } from "../../extract/code.ts";
import { type Binding, binderOf } from "../../link/bind/index.ts";
import { callerAt, codeSitesOf, nodeAt, overloadAt, sitesOf } from "../../nodes/nodes.ts";
import type { GraphSource, Link } from "../../nodes/source.ts";
import type { Snapshot } from "../../store/snapshot.ts";

/** Calls, references and inheritance, bound when they are asked for. */
export const references: GraphSource = {
  relations: REFERENCE_RELATIONS,

  async edges(snapshot, { guessLimit }) {
    const binder = await binderOf(snapshot);
    return {
      outgoing: (node) =>
        codeSitesOf(snapshot, node)
          .flatMap(({ file, declaration }) =>
            linksOf(snapshot, binder.outgoing(file, declaration, guessLimit)),
          )
          .filter(({ from }) => from.key === node.key),
      incoming(node) {
        const lists = sitesOf(snapshot, node).map(({ file, declaration }) =>
          binder.incoming(file, declaration),
        );
        return [...new Set(lists)].flatMap((bindings) => linksOf(snapshot, bindings));
      },
    };
  },
};

function linksOf(snapshot: Snapshot, bindings: readonly Binding[]): Link[] {
  return bindings.flatMap(({ from, to, relation, line, basis, doubt }) => {
    const target = nodeAt(snapshot, to);
    if (target.kind === "file") return [];
    const user = relation === "calls" ? callerAt(snapshot, from) : nodeAt(snapshot, from);
    return [
      {
        from: user,
        to: target,
        relation,
        path: from.file.path,
        line,
        basis,
        ...(doubt && { reason: doubt }),
        ...(relation === "calls" && overloadAt(snapshot, to)),
      },
    ];
  });
}
