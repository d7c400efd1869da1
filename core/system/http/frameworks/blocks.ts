/** For frameworks whose routes belong to the block or closure around them. */

import { addTo } from "../../../base/groups.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";

/** The calls of a file with the call whose block each lies in, outer ones first. */
export function nestedCalls(flow: Flow, file: IndexedFile): { call: Call; outer: Call | undefined }[] {
  const { calls } = flow.code(file);
  const open: Call[] = [];
  // A call is recorded after its callee and all that its block holds, so going backwards meets it first.
  return calls.toReversed().map((call) => {
    while (call.expr < (open.at(-1)?.callee.expr ?? 0)) open.pop();
    const outer = open.at(-1);
    if (call.items.some((expr) => holdsBlock(flow, call, expr))) open.push(call);
    return { call, outer: outer?.owner === call.owner ? outer : undefined };
  });
}

function holdsBlock(flow: Flow, { file, callee }: Call, expr: number): boolean {
  const value = flow.code(file).entriesAmong([expr])[0]?.value ?? { file, expr };
  return value.expr > callee.expr && !!flow.functionAt(value);
}

/** A file's calls in source order, by the call whose block they lie in, or else by the declaration around them. */
export function callsByBlock(flow: Flow, file: IndexedFile): Map<Call | number, Call[]> {
  const blocks = new Map<Call | number, Call[]>();
  for (const { call, outer } of nestedCalls(flow, file).reverse()) addTo(blocks, outer ?? call.owner, call);
  return blocks;
}
