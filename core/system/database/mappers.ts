import { roleOf } from "../../base/file-role.ts";
import { cached } from "../../base/remember.ts";
import { TERMS } from "../../extract/terms.ts";
import type { Call } from "../../link/flow/file-flow.ts";
import type { LocalFlow } from "../../link/flow/local-flow.ts";
import { declaresTerm } from "../../store/name-terms.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import { MAPPERS } from "./frameworks/index.ts";
import type { Mapper } from "./types.ts";

/** A method and an interface whose type argument makes a class an entity of Entity Framework. */
export const ENTITY_NAMES = ["Entity", "IEntityTypeConfiguration"] as const;

/** Each mapper that the workspace uses, with the repositories that do. */
function reposByMapper(snapshot: Snapshot): Map<Mapper, Set<string>> {
  const languages = new Set(snapshot.files.map(({ language }) => language));
  const found = new Map<Mapper, Set<string>>();
  for (const mapper of MAPPERS) {
    if (![...mapper.languages, mapper.schema].some((language) => language && languages.has(language)))
      continue;
    const repos = new Set<string>();
    for (const keyword of mapper.keywords) {
      for (const id of snapshot.text.postings(keyword).files) {
        const { repo, path } = snapshot.file(id);
        if (!repos.has(repo) && roleOf(path) !== "docs") repos.add(repo);
      }
    }
    for (const { repo, language } of mapper.schema ? snapshot.files : []) {
      if (language === mapper.schema) repos.add(repo);
    }
    if (repos.size > 0) found.set(mapper, repos);
  }
  return found;
}

export function mappersOf(snapshot: Snapshot): Mapper[] {
  return [...snapshot.memo(reposByMapper).keys()];
}

export function appliesTo(
  snapshot: Snapshot,
  mapper: Mapper,
  { language, repo, path }: IndexedFile,
): boolean {
  const isRead = mapper.languages.includes(language) || mapper.schema === language;
  return isRead && !mapper.skips?.test(path) && snapshot.memo(reposByMapper).get(mapper)?.has(repo) === true;
}

export function mappersFor(snapshot: Snapshot, file: IndexedFile): Mapper[] {
  return mappersOf(snapshot).filter((mapper) => appliesTo(snapshot, mapper, file));
}

/** What a mapper's patterns are matched against: `receiver.name` for a method, and `name` for a function. */
export function calleeText(flow: LocalFlow, call: Call): string {
  const { receiver } = call;
  const isMethod = receiver && flow.importAt(receiver) === undefined;
  return isMethod ? `${flow.calledNameAt(receiver)}.${call.name}` : flow.calledNameAt(call);
}

/** A parameter goes by the name of its type, and by its own. */
export function isCallOf(flow: LocalFlow, call: Call, pattern: RegExp): boolean {
  const variable = call.receiver && flow.variableNameAt(call.receiver);
  return pattern.test(calleeText(flow, call)) || (!!variable && pattern.test(`${variable}.${call.name}`));
}

const namingFilesByMapper = () => new Map<Mapper, readonly IndexedFile[]>();

/** The files that may spell out a table's name for a mapper. */
export function namingFiles(snapshot: Snapshot, mapper: Mapper): readonly IndexedFile[] {
  return cached(snapshot.memo(namingFilesByMapper), mapper, () => findNamingFiles(snapshot, mapper));
}

function findNamingFiles(snapshot: Snapshot, mapper: Mapper): IndexedFile[] {
  const { classes, calls = [], property, attributes, objects, schema } = mapper;
  if (schema) return snapshot.files.filter(({ language }) => language === schema);
  const spelt = [...(classes?.names ?? []), ...(classes?.markers ?? []).filter((it) => it.startsWith("@"))];
  // A field is declared, a decorator or a setter is mentioned, and a key is only a word.
  const options = spelt
    .filter((name) => !/^@|=$|:/.test(name))
    .map((name) => name.replace(/^\w+\.|\(\)$/, ""));
  const used = spelt.filter((name) => /^@|=$/.test(name)).map((name) => name.replace(/^@|:\w+$/g, ""));
  const keys = spelt.flatMap((name) => /^\w+:(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? []);
  const mentioned = [...used, ...(attributes?.methods ?? [])];
  const terms = [...mentioned.map(TERMS.mention), ...options.map(declaresTerm)];
  if (property) terms.push(...[property, ...ENTITY_NAMES].map(TERMS.mention));
  const files = [
    ...filesWithAny(snapshot, "structure", terms),
    ...calls.flatMap(({ names, word }) => {
      const spelling = word && snapshot.text.postings(word);
      return filesWithAny(snapshot, "structure", names.map(TERMS.mention)).filter(
        ({ id }) => !spelling || spelling.has(id),
      );
    }),
    ...filesWithAny(snapshot, "text", [keys, objects?.name ?? [], classes?.words?.[0] ?? []].flat()),
  ];
  return [...new Set(files)].filter((file) => appliesTo(snapshot, mapper, file)).sort((a, b) => a.id - b.id);
}
