import type { ImpactChange } from "../../api/index.ts";
import { groupBy } from "../../base/groups.ts";
import type { Language } from "../../base/languages.ts";
import { type Declaration, qualifiedName } from "../../extract/facts.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, remembered } from "../analysis.ts";
import type { Edit } from "../edits/edit.ts";
import { usersOfMissing } from "./former-users.ts";
import { changedAt, type Found } from "./found.ts";
import type { Side } from "./side.ts";

/** Of a longer declaration, only this many lines decide whether it was renamed. */
const LONGEST_COMPARED = 300;
const WORD = /[\p{L}\p{N}_$]+/gu;

const filesWithRoutes = remembered((analysis, _: undefined) => {
  const served = analysis.routes().endpoints.filter(({ inTest }) => !inTest);
  return new Set(
    served.flatMap((it) => [it, ...it.mounts, ...it.handlers, ...it.middleware]).map(({ file }) => file),
  );
});

/** Pairs the touched declarations of both sides by name: those with no partner were added, deleted or renamed. */
export function addDeclarations(
  analysis: Analysis,
  edit: Edit,
  file: IndexedFile | undefined,
  { today, other }: { today: Side; other: Side | undefined },
  language: Language,
  found: Found,
) {
  const { path } = edit;
  const isPending = edit.other?.isOlder === false;
  const touched = new Set(today.touched.keys());
  const onlyThere: Declaration[] = [];
  for (const index of other?.touched.keys() ?? []) {
    const declaration = other?.facts.declarations[index];
    if (!declaration) continue;
    const counterparts = today.counterparts(declaration);
    if (counterparts.length === 0) onlyThere.push(declaration);
    if (!counterparts.some((here) => touched.has(here))) for (const here of counterparts) touched.add(here);
  }

  const needsLines = !found.isSweeping || filesWithRoutes(analysis, undefined).has(path);
  const added = new Set<number | undefined>();
  const formerNameOf = other && renames(today, other, onlyThere);
  for (const index of [...touched].sort((a, b) => a - b)) {
    const declaration = today.facts.declarations[index];
    if (!declaration || !file) continue;
    const { line, kind } = declaration;
    const change: ImpactChange = { path, symbol: qualifiedName(declaration), line, status: "modified", kind };
    if (edit.status === "added" || edit.status === "deleted") change.status = edit.status;
    else if (other?.counterparts(declaration).length === 0) change.status = isPending ? "deleted" : "added";
    const twin = change.status === "added" && formerNameOf?.(declaration);
    if (twin) Object.assign(change, { status: "renamed", from: qualifiedName(twin) });
    // The fields of a type that is all new go without saying.
    const isImplied = kind === "field" && change.status === "added" && added.has(declaration.parent);
    if (!isImplied) found.add(change);
    if (change.status === "added") added.add(index);
    found.seed(change, [changedAt({ file, declaration: index }, line)]);
    // A function may register routes, and then it matters which of its lines changed.
    const lines = (needsLines && today.touched.get(index)) || [];
    found.seed(
      change,
      lines.map((at) => ({ ...changedAt({ file, declaration: index }, at), isDeferred: true })),
    );
  }

  for (const declaration of onlyThere) {
    const { line, kind } = declaration;
    const place = { path, symbol: qualifiedName(declaration), line, kind };
    if (isPending) {
      found.add({ ...place, lineIn: "patch", status: "added" });
      continue;
    }
    const change: ImpactChange = { ...place, lineIn: "old-text", status: "deleted" };
    found.add(
      change,
      other && usersOfMissing(analysis, edit, language, { gone: declaration, old: other.facts }, found),
    );
  }
}

/** Gives the deleted declaration that differs from an added one in its name alone. Each is given once. */
function renames(today: Side, other: Side, deleted: readonly Declaration[]) {
  const nameless = ({ text }: Side, { kind, start, end, name }: Declaration) => {
    const source = text.slice(start - 1, Math.min(end, start + LONGEST_COMPARED)).join("\n");
    return `${kind} ${end - start} ${withoutName(source, name)}`;
  };
  let unpaired: Map<string, Declaration[]> | undefined;
  return (added: Declaration) => {
    if (deleted.length === 0) return undefined;
    unpaired ??= groupBy(deleted, (declaration) => nameless(other, declaration));
    return unpaired.get(nameless(today, added))?.shift();
  };
}

/** A name such as `add` must stay inside `address`. One that is no word, such as an operator, goes wherever it stands. */
function withoutName(source: string, name: string): string {
  const rest = source.replace(WORD, (word) => (word === name ? "" : word));
  return rest === source ? source.replaceAll(name, "") : rest;
}
