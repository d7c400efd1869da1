// .NET gives an `HttpClient` its base where services are registered, far from the class that uses it.

import { addTo } from "../../../../base/groups.ts";
import { cached } from "../../../../base/remember.ts";
import { isType } from "../../../../extract/facts.ts";
import { TERMS } from "../../../../extract/terms.ts";
import type { Origin, Site } from "../../../../link/bind/index.ts";
import { assignmentsNamed } from "../../../../link/flow/assignments.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { chainOf } from "../../../../link/flow/references.ts";
import { textOf } from "../../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { filesWithAny } from "../../../../store/term-lookups.ts";

const REGISTERS = ["AddHttpClient", "AddRefitClient"];

const known = new WeakMap<Flow, Map<string, Origin[]>>();

const typeKey = ({ file, declaration }: Site) => `${file.id}:${declaration}`;
const nameKey = ({ repo }: IndexedFile, name: string | undefined) => `${repo}\0${name}`;

/** The bases of `factory.CreateClient("name")`, or else of the client that the class around a call is given. */
export function registeredBases(flow: Flow, call: Call): Origin[] {
  const made = flow.madeBy(call.receiver);
  if (made?.name === "CreateClient")
    return registrations(flow).get(nameKey(call.file, textOf(flow, made.positional[0]))) ?? [];
  const declarations = flow.snapshot.declarations(call.file);
  let declaration: number | undefined = call.owner;
  while (declaration !== undefined && !isType(declarations[declaration]?.kind ?? "class"))
    declaration = declarations[declaration]?.parent;
  return declaration === undefined ? [] : basesForType(flow, { file: call.file, declaration });
}

export function basesForType(flow: Flow, type: Site): Origin[] {
  return registrations(flow).get(typeKey(type)) ?? [];
}

function registrations(flow: Flow): Map<string, Origin[]> {
  return cached(known, flow, () => {
    const bases = new Map<string, Origin[]>();
    for (const file of filesWithAny(flow.snapshot, "structure", REGISTERS.map(TERMS.mention)))
      for (const [key, base] of registeredIn(flow, file)) addTo(bases, key, base);
    return bases;
  });
}

/** `AddHttpClient<Type>("name", client => client.BaseAddress = base)`, or the same function later in its chain. */
function registeredIn(flow: Flow, file: IndexedFile): [string, Origin][] {
  const code = flow.code(file);
  const byFunction = new Map(
    assignmentsNamed(flow, file, "BaseAddress").map(({ holder, value }) => [
      holder && code.parameterAt(holder.expr)?.callable,
      value,
    ]),
  );
  return code.calls.flatMap((call) => {
    const callable = flow.functionAt(call.positional.at(-1))?.index;
    const base = callable === undefined ? undefined : byFunction.get(callable);
    const registration = (base ? chainOf(code, call.expr) : [])
      .map((link) => flow.callAt(link))
      .find((it) => it && REGISTERS.includes(it.name));
    if (!base || !registration) return [];
    // Type arguments are recorded as references only.
    const types = code.facts.references
      .filter(({ line, relation }) => line === registration.line && relation === "references")
      .flatMap(({ target }) => flow.binder.named(file, target));
    const name = textOf(flow, registration.positional[0]);
    const keys = [...types.map(typeKey), ...(name ? [nameKey(file, name)] : [])];
    return keys.map((key): [string, Origin] => [key, base]);
  });
}
