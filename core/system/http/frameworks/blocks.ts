/** What Rails and Laravel share: routes that belong to the block around them, and controllers named in strings. */

import { isType } from "../../../extract/facts.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { listedTexts } from "../../../link/flow/strings.ts";
import { closestTo } from "../../../store/closest.ts";
import { declaresTerm } from "../../../store/name-terms.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import { declaredHandler, methodOf } from "../handlers.ts";
import type { Handler } from "../types.ts";

/** A resource's action: its name, methods, and what follows the collection's path, with `:` for the member. */
export type Action = readonly [name: string, methods: string, suffix: string];

/** The calls of a file with the call whose block each lies in, outer ones first. */
export function nestedCalls(flow: Flow, file: IndexedFile): { call: Call; outer: Call | undefined }[] {
  const code = flow.code(file);
  const open: { call: Call; start: number }[] = [];
  // A call is recorded after all that its block holds, so going backwards meets it first.
  return code.calls.toReversed().map((call) => {
    while (call.line < (open.at(-1)?.start ?? 0) || endsBefore(open.at(-1)?.call, call)) open.pop();
    const outer = open.at(-1)?.call;
    const block = call.positional.map((it) => flow.functionAt(it)).find(Boolean);
    if (block) open.push({ call, start: block.start });
    return { call, outer };
  });
}

/** Whether a call was complete before the other's arguments began, as an earlier link of its chain is. */
function endsBefore(block: Call | undefined, call: Call): boolean {
  return !!block && call.expr < block.callee.expr;
}

export function chosenActions(
  flow: Flow,
  actions: readonly Action[],
  only: Call["receiver"],
  except: Call["receiver"],
): Action[] {
  const [kept, dropped] = [listedTexts(flow, only), listedTexts(flow, except)];
  return actions.filter(([name]) => (!only || kept.includes(name)) && !dropped.includes(name));
}

/** The action of the controller class that lies nearest, in the folders that `parts` name if there is one. */
export function controllerAction(flow: Flow, from: IndexedFile, parts: string[], action: string): Handler[] {
  const { snapshot } = flow;
  const plain = (text: string) => text.toLowerCase().replaceAll("_", "");
  const name = plain(parts.at(-1) ?? "");
  const types = filesWithAny(snapshot, "structure", [declaresTerm(name)]).flatMap((file) => {
    const declaration = snapshot
      .declarations(file)
      .findIndex((it) => isType(it.kind) && plain(it.name) === name);
    return declaration < 0 || file.language !== from.language ? [] : [{ file, declaration }];
  });
  const near = closestTo(from, types);
  const holds = (tail: string) => near.find(({ file }) => plain(file.path).includes(`${plain(tail)}.`));
  const type = holds(`controllers/${parts.join("/")}`) ?? holds(`/${parts.join("/")}`) ?? near[0];
  return type ? [declaredHandler(flow, methodOf(flow, type, action) ?? type)] : [];
}
