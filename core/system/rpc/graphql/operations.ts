import { isProduct } from "../../../base/file-role.ts";
import { nameOf } from "../../../base/folders.ts";
import { addTo, groupBy } from "../../../base/groups.ts";
import { cached } from "../../../base/remember.ts";
import { type Reference, TOP_LEVEL, usedBy } from "../../../extract/code.ts";
import type { Site } from "../../../link/bind/index.ts";
import type { FileFlow } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { targetOf } from "../../../link/flow/names.ts";
import { typeReferences } from "../../../link/flow/references.ts";
import { nodesIn } from "../../../nodes/nodes.ts";
import { closestTo } from "../../../store/closest.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { lowerFirst, snakeCase } from "../../naming.ts";
import { declaredHandler } from "../../reading/handlers.ts";
import type { Connection, Findings, NameRequest } from "../../wiring/types.ts";
import { filesMentioning, handWritten, isStub, PROVEN, possible, upperFirst } from "../common.ts";
import type { Definition } from "./documents.ts";

export interface Operation extends Definition {
  file: IndexedFile;
}

interface Use {
  file: IndexedFile;
  reference: Reference;
  isAmbiguous?: boolean;
}

/** What generators make of an operation. `*` is its name, and `+` is `Query`, `Mutation` or `Subscription`. */
const GENERATED =
  "*Document *+Document use*+ use*LazyQuery use*SuspenseQuery useInfinite*Query use* *GQL *+".split(" ");
const CACHE_CALLS = ["readQuery", "writeQuery", "updateQuery"];
const MAX_FRAGMENTS = 64;

const unsentIn = new WeakMap<FileFlow, Set<number | undefined>>();

/** Each operation requests its fields where it is used, or else where it is written. */
export async function readOperations(
  flow: Flow,
  operations: Operation[],
  served: ReadonlySet<string>,
): Promise<Findings> {
  const foreign = foreignDocuments(operations, served);
  const fragments = groupBy(
    operations.filter(({ kind }) => kind === "fragment"),
    ({ name }) => name,
  );
  const generated = await generatedUses(flow, operations);
  // The request chooses one of the operations in a string, by a name that is not followed.
  const sharing = groupBy(
    operations.filter(({ kind }) => kind === "operation"),
    ({ file, line }) => `${file.id} ${line}`,
  );
  const requests: NameRequest[] = [];
  const connections: Connection[] = [];
  for (const operation of operations) {
    const { file, root } = operation;
    if (operation.kind === "fragment" && !operation.isRefetchable) continue;
    const site = { file, declaration: nodesIn(flow.snapshot, file).declarationAt(operation.line) };
    const unbound = [...(generated.get(operation) ?? []), ...importedUses(flow, operation)];
    const isAmbiguous = (sharing.get(`${file.id} ${operation.line}`)?.length ?? 0) > 1;
    const bound = constantUses(flow, site).map((use) => ({ ...use, isAmbiguous }));
    const uses = [...unbound, ...bound].filter((use) => sends(flow, use));
    const places = uses.map((use) => ({
      ...placeOf(use),
      ...(use.isAmbiguous ? possible("ambiguous") : PROVEN),
    }));
    // Code that holds a document sends it, whatever else does.
    if (places.length === 0 || flow.functionAt(flow.valueOf(site)))
      places.push({ file: file.path, line: operation.line, owner: site.declaration, ...PROVEN });
    for (const field of fieldsOf(operation, fragments))
      for (const place of places)
        requests.push({
          kind: "rpc",
          space: "graphql",
          names: [`${root}.${field}`],
          ...(isProduct(place.file) && { standsAlone: true }),
          ...place,
          ...(foreign.has(file) && possible("name-only")),
        });
    for (const use of site.declaration === TOP_LEVEL ? [] : unbound) {
      const sureness = use.isAmbiguous ? possible("ambiguous") : PROVEN;
      connections.push({
        ...placeOf(use),
        ...sureness,
        to: declaredHandler(flow, site),
        relation: "references",
      });
    }
  }
  return { requests, connections };
}

/** A file that mostly asks for fields which nothing here serves is for another API, even where a name is the same. */
function foreignDocuments(operations: Operation[], served: ReadonlySet<string>): Set<IndexedFile> {
  const files = [...groupBy(operations, ({ file }) => file)].filter(([, own]) => {
    const names = own.flatMap(({ root, fields }) => fields.map(({ text }) => `${root}.${text}`));
    const known = names.filter((name) => served.has(name)).length;
    return known > 0 && known * 2 < names.length;
  });
  return new Set(files.map(([file]) => file));
}

const placeOf = ({ file, reference: { line, owner } }: Use) => ({ file: file.path, line, owner });

function fieldsOf(operation: Operation, fragments: Map<string | undefined, Operation[]>): Set<string> {
  const parts = new Set([operation]);
  for (const { spreads, file } of parts)
    for (const name of spreads)
      for (const fragment of closestTo(file, fragments.get(name) ?? []))
        if (parts.size < MAX_FRAGMENTS) parts.add(fragment);
  return new Set([...parts].flatMap(({ fields }) => fields.map(({ text }) => text)));
}

/** Apollo's cache and its mocks take a document without sending it. */
function sends(flow: Flow, { file, reference }: Use): boolean {
  const code = flow.code(file);
  const unsent = cached(unsentIn, code, () => {
    const calls = CACHE_CALLS.flatMap((name) => code.callsNamed(name));
    const mocks = isProduct(file.path) ? [] : code.entries.filter(({ name }) => name === "request");
    const documents = [
      ...calls.map((it) => flow.option(it, "query")),
      ...mocks.map((it) => flow.entry(it.value, "query")),
    ];
    return new Set(documents.map((it) => it?.expr));
  });
  return !unsent.has(reference.target);
}

/** The uses of the constant that holds a document. */
function constantUses(flow: Flow, site: Site): Use[] {
  const kind = flow.snapshot.declarationAt(site)?.kind;
  if (kind !== "constant" && kind !== "variable" && kind !== "field") return [];
  const value = flow.valueOf(site);
  // It may hold much else, as a store or a wrapped component does.
  if (flow.objectAt(value) || flow.callAt(value)?.positional.some((it) => flow.functionAt(it))) return [];
  return flow.binder
    .incoming(site.file, site.declaration)
    .flatMap(({ from, reference, basis }) =>
      reference && basis === "proven" ? { file: from.file, reference } : [],
    );
}

/** The uses of what a bundler makes of `import BILLS from "./bills.graphql"`. */
function importedUses(flow: Flow, { file: document, name }: Operation): Use[] {
  if (document.language !== "graphql") return [];
  return [...flow.importTable.importersOf(document.id)].flatMap((id) => {
    const file = flow.snapshot.file(id);
    const { facts } = flow.code(file);
    const { imports } = flow.binder.module(file);
    return facts.references.flatMap((reference) => {
      const target = targetOf(facts, reference.target);
      const isIt =
        target?.from === "import" && nameOf(imports[target.index]?.specifier ?? "") === nameOf(document.path);
      return isIt && [name, "default", undefined].includes(target.members[0]) ? { file, reference } : [];
    });
  });
}

function generatedNames({ name = "", root, kind, file }: Operation): string[] {
  if (!name || kind !== "operation") return [];
  // GraphQL Code Generator spells `getTeamID` as `GetTeamId`.
  const names = [upperFirst(name), snakeCase(name).split("_").map(upperFirst).join("")];
  const patterns = GENERATED.filter((it) => it !== "use*" || name.endsWith(root));
  const spelt = names.flatMap((each) => patterns.map((it) => it.replace("*", each).replace("+", root)));
  return file.language === "graphql" ? [...spelt, lowerFirst(name) + root, name] : spelt;
}

/** The uses of generated hooks and documents, whether or not their file is committed. */
async function generatedUses(flow: Flow, operations: Operation[]): Promise<Map<Operation, Use[]>> {
  const { snapshot } = flow;
  const byName = new Map<string, Operation[]>();
  for (const operation of operations)
    for (const name of new Set(generatedNames(operation))) addTo(byName, name, operation);
  const uses = new Map<Operation, Use[]>();
  for (const file of await handWritten(snapshot, filesMentioning(snapshot, byName.keys()))) {
    const { facts } = flow.code(file);
    const types = new Set(typeReferences(facts));
    for (const reference of facts.references) {
      const expr = usedBy(facts, reference);
      const name = flow.nameAt({ file, expr });
      const fitting = byName.get(name);
      // Angular's services are injected by their type.
      if (!fitting || (types.has(reference) && !name.endsWith("GQL"))) continue;
      const declared = flow.binder.named(file, expr).at(-1);
      if (declared && !(await isStub(snapshot, declared.file))) continue;
      // A generated client's function has the operation's bare name, which says nothing by itself.
      const isBare = fitting.some((it) => it.name === name);
      if (isBare && !(declared && reference.relation === "calls")) continue;
      const nearest = closestTo(declared?.file ?? file, fitting);
      const isAmbiguous =
        new Set(nearest.map(({ fields }) => fields.map(({ text }) => text).join())).size > 1;
      for (const operation of nearest) addTo(uses, operation, { file, reference, isAmbiguous });
    }
  }
  return uses;
}
