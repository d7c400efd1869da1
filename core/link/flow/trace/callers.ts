import { roleOf } from "../../../base/file-role.ts";
import { JAVASCRIPT } from "../../../base/languages.ts";
import { cached } from "../../../base/remember.ts";
import { TOP_LEVEL } from "../../../extract/code.ts";
import { TERMS } from "../../../extract/terms.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import type { Call } from "../file-flow.ts";
import type { FunctionId } from "../file-values.ts";
import type { Flow } from "../flow.ts";
import { functionKey, typeAround } from "../functions.ts";
import { idOf } from "../local-flow.ts";
import type { Input } from "./frames.ts";
import type { Tracer } from "./tracer.ts";

/** The calls of one name in a repository that are tried, at most. */
const MAX_NAMESAKES = 5000;

const known = new WeakMap<Tracer, Map<string, Map<string, Call[]>>>();

/**
 * The calls of a function. In JavaScript these include the calls that the binder does not list: of a function that a
 * hook or factory returns, or of a method of a global.
 */
export function callersOf(tracer: Tracer, callee: FunctionId): Call[] {
  const { flow } = tracer;
  const { file, callable } = callee;
  const bound = [...new Set([...flow.callers(file, callable), ...throughInterfaces(flow, callee)])];
  if (!JAVASCRIPT.includes(file.language)) return bound;
  const code = flow.code(file);
  const declaration = flow.snapshot.declarations(file)[code.declarationOf(callable) ?? TOP_LEVEL];
  const names = new Set(declaration ? [declaration.name] : []);
  for (const name of namesIn(tracer, file).get(functionKey(callee)) ?? []) names.add(name);
  const local = declaration ? [] : (plainCalls(tracer, file).get(functionKey(callee)) ?? []);
  const named = [...names].flatMap((name) => namesakes(tracer, file, name).get(functionKey(callee)) ?? []);
  return [...new Set([...bound, ...local, ...named])];
}

/** The calls of an interface's method, if only tests have another implementation. */
function throughInterfaces(flow: Flow, { file, callable }: FunctionId): Call[] {
  const declaration = flow.code(file).declarationOf(callable);
  const declared = declaration === undefined ? [] : flow.binder.overridden({ file, declaration });
  return declared.flatMap((site) => {
    const others = flow.binder
      .overrides(site)
      .filter((it) => it.file !== file && roleOf(it.file.path) !== "test");
    const index = flow.functionAt(flow.valueOf(site))?.index;
    return index === undefined || others.length > 0 ? [] : flow.callers(site.file, index);
  });
}

function byCallee(
  tracer: Tracer,
  key: string,
  find: (add: (callee: FunctionId, call: Call) => void) => void,
) {
  return cached(
    cached(known, tracer, () => new Map<string, Map<string, Call[]>>()),
    key,
    () => {
      const calls = new Map<string, Call[]>();
      find((callee, call) => cached(calls, functionKey(callee), () => []).push(call));
      return calls;
    },
  );
}

/** A file's calls of its variables, by the function that each runs. */
function plainCalls(tracer: Tracer, file: IndexedFile): Map<string, Call[]> {
  return byCallee(tracer, `${file.id}`, (add) => {
    for (const call of tracer.flow.code(file).calls)
      if (!call.receiver) for (const to of tracer.functionsAt(call)) add(to, call);
  });
}

/** The calls of a name in a repository, by the function that each runs. */
function namesakes(tracer: Tracer, { repo }: IndexedFile, name: string): Map<string, Call[]> {
  const { flow } = tracer;
  return byCallee(tracer, `${repo}\0${name}`, (add) => {
    const calls = filesWithAny(flow.snapshot, "structure", [TERMS.mention(name)])
      .filter((user) => user.repo === repo && JAVASCRIPT.includes(user.language))
      .flatMap((user) => flow.code(user).calls.filter((call) => call.name === name));
    const functions = new Map<ReturnType<typeof idOf>, FunctionId[]>();
    for (const call of calls.slice(0, MAX_NAMESAKES))
      for (const to of cached(functions, idOf(call.callee), () => tracer.functionsAt(call))) add(to, call);
  });
}

const names = new WeakMap<Tracer, Map<IndexedFile, Map<string, string[]>>>();

/** The names that a file's objects and constants give to its functions, as in `{ get: useCallback(() => {}) }`. */
function namesIn(tracer: Tracer, file: IndexedFile): Map<string, string[]> {
  return cached(
    cached(names, tracer, () => new Map<IndexedFile, Map<string, string[]>>()),
    file,
    () => {
      const { flow } = tracer;
      const constants = flow.snapshot
        .declarations(file)
        .map(({ name }, declaration) => ({ name, value: flow.valueOf({ file, declaration }) }));
      const found = new Map<string, string[]>();
      for (const { name, value } of [...flow.code(file).entries, ...constants]) {
        for (const held of tracer.values(value)) {
          const callable = held.dependsOn ? undefined : flow.functionAt(held)?.index;
          if (callable !== undefined)
            cached(found, functionKey({ file: held.file, callable }), () => []).push(name);
        }
      }
      return found;
    },
  );
}

/**
 * The functions around a call whose callers can give these inputs, innermost first. That may be one which a
 * factory returns, since its caller knows which call of the factory made it.
 */
export function wrappersAround(flow: Flow, call: Call, inputs: Input[]): FunctionId[] {
  const { file } = call;
  const wanted = inputs.flatMap((it) =>
    it === "receiver" ? methodAround(flow, call) : it.file === file ? it.callable : [],
  );
  const around = wanted.length > 0 ? flow.code(file).callablesAround(call) : [];
  return around
    .slice(0, around.findLastIndex((it) => wanted.includes(it)) + 1)
    .map((callable) => ({ file, callable }));
}

function methodAround(flow: Flow, { file, owner }: Call): number[] {
  const declarations = flow.snapshot.declarations(file);
  for (
    let declaration = owner;
    declaration !== TOP_LEVEL;
    declaration = declarations[declaration]?.parent ?? TOP_LEVEL
  ) {
    const callable = flow.functionAt(flow.valueOf({ file, declaration }))?.index;
    if (callable !== undefined && typeAround(flow, { file, callable })) return [callable];
  }
  return [];
}
