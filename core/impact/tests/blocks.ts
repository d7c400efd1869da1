// Ruby's factories and shared examples are blocks that tests ask for by a name.

import { addTo } from "../../base/groups.ts";
import { lastCovering } from "../../base/ranges.ts";
import { type Expr, TOP_LEVEL } from "../../extract/code.ts";
import type { Site } from "../../link/bind/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, filesMentioning, lastName, remembered } from "../analysis.ts";
import type { Taking } from "./mocks.ts";

const KINDS = [
  {
    defines: ["factory", "Fabricator"],
    asks: ["create", "build", "build_stubbed", "attributes_for"]
      .flatMap((verb) => [verb, `${verb}_list`, `${verb}_pair`])
      .concat("association", "Fabricate"),
  },
  {
    defines: ["shared_examples", "shared_examples_for", "shared_context"],
    asks: ["it_behaves_like", "it_should_behave_like", "include_examples", "include_context"],
  },
];
const [FACTORIES] = KINDS;
const LIBRARY = /^(?:FactoryBot|FactoryGirl|RSpec)$/;
/** Stands for a name that is worked out when the test runs. */
const ANY_NAME = "";

type Kind = (typeof KINDS)[number];

export interface Block {
  /** A block is no declaration, so it takes a place after the file's last. That makes it a step of a path. */
  site: Site;
  kind: Kind;
  /** Its own, its aliases, and those of the blocks inside it. Empty if it applies unasked. */
  names: string[];
  start: number;
  end: number;
}

function callsIn({ binder }: Analysis, file: IndexedFile) {
  const { expressions, references } = binder.code(file);
  return references.flatMap(({ target, line, owner }) => {
    const call = expressions[target];
    const callee = call?.kind === "call" ? expressions[call.of] : undefined;
    if (call?.kind !== "call" || !callee || !("name" in callee)) return [];
    return {
      name: callee.name,
      receiver: callee.kind === "member" ? callee.of : undefined,
      items: call.items,
      line,
      owner,
    };
  });
}

/** The strings, symbols or constants that an argument spells. */
function namesIn(analysis: Analysis, file: IndexedFile, expr: Expr | undefined): string[] {
  const { expressions } = analysis.binder.code(file);
  const given = expressions[expr ?? -1];
  return (given?.kind === "list" ? given.items.map((item) => expressions[item]) : [given]).flatMap((item) => {
    if (item?.kind === "string") return item.name.includes("{}") ? [] : item.name;
    return item && "name" in item && /^[A-Z]/.test(item.name) ? item.name : [];
  });
}

function namesUnder(analysis: Analysis, file: IndexedFile, items: readonly Expr[], key: RegExp): string[] {
  return items.flatMap((item) => {
    const entry = analysis.binder.code(file).expressions[item];
    return entry?.kind === "entry" && key.test(entry.name) ? namesIn(analysis, file, entry.of) : [];
  });
}

const defining = remembered(
  (analysis, _: undefined) =>
    new Set(KINDS.flatMap(({ defines }) => defines.flatMap((name) => filesMentioning(analysis, name)))),
);

/** The outermost blocks of a file, in source order. */
export const blocksIn = remembered((analysis, file: IndexedFile): Block[] => {
  if (file.language !== "ruby" || !defining(analysis, undefined).has(file)) return [];
  const { expressions, callables } = analysis.binder.code(file);
  const blocks: Block[] = [];
  for (const { name, items, line } of callsIn(analysis, file).sort((a, b) => a.line - b.line)) {
    const kind = KINDS.find(({ defines }) => defines.includes(name));
    if (!kind || items.length === 0) continue;
    const body = expressions[items.at(-1) ?? -1];
    const own = namesIn(analysis, file, items[0]);
    // Metadata after its name includes a shared context in every group that has the same.
    const isAsked = own.length > 0 && (kind === FACTORIES || items.length <= 2);
    const names = isAsked ? [...own, ...namesUnder(analysis, file, items, /^aliases$/)] : [];
    const around = blocks.at(-1);
    if (around && line <= around.end) {
      if (around.names.length > 0) around.names.push(...(isAsked ? names : [ANY_NAME]));
    } else {
      const site = { file, declaration: analysis.snapshot.declarations(file).length + blocks.length };
      const end = (body?.kind === "function" ? callables[body.index]?.end : undefined) ?? line;
      blocks.push({ site, kind, names, start: line, end });
    }
  }
  return blocks;
});

const covering = remembered((analysis, file: IndexedFile) => lastCovering(blocksIn(analysis, file)));

export function blockAt(analysis: Analysis, file: IndexedFile, line: number): Block | undefined {
  return file.language === "ruby" ? blocksIn(analysis, file)[covering(analysis, file)(line)] : undefined;
}

export function blockOf(analysis: Analysis, { file, declaration }: Site): Block | undefined {
  return blocksIn(analysis, file)[declaration - analysis.snapshot.declarations(file).length];
}

/** Whether loading a file does nothing but define its blocks. */
export function holdsOnlyBlocks(analysis: Analysis, file: IndexedFile): boolean {
  const isInert = ({ name, line, owner }: ReturnType<typeof callsIn>[number]) =>
    name === "define" || owner !== TOP_LEVEL || blockAt(analysis, file, line) !== undefined;
  return blocksIn(analysis, file).length > 0 && callsIn(analysis, file).every(isInert);
}

const askers = remembered((analysis, kind: Kind) => {
  const byName = new Map<string, Taking[]>();
  const words = [...kind.asks, ...kind.defines, "lint", "factories"];
  for (const file of new Set(words.flatMap((name) => filesMentioning(analysis, name)))) {
    if (file.language !== "ruby") continue;
    const isTestCode = /(?:^|\/)(?:spec|test|features|factories)\//.test(file.path);
    for (const { name, receiver, items, line } of callsIn(analysis, file)) {
      const isOnLibrary = receiver !== undefined && LIBRARY.test(lastName(analysis, file, receiver));
      const isInFactory = kind === FACTORIES && blockAt(analysis, file, line)?.kind === kind;
      const names = isInFactory
        ? namesUnder(analysis, file, items, /^(?:factory|parent|fabricator|from)$/)
        : [];
      if (
        kind.asks.includes(name) &&
        (kind !== FACTORIES || isOnLibrary || (receiver === undefined && isTestCode))
      ) {
        const spelt = namesIn(analysis, file, items[0]);
        names.push(...(spelt.length > 0 || items.length === 0 ? spelt : [ANY_NAME]));
      } else if (kind === FACTORIES && isOnLibrary && /^(?:lint|factories)$/.test(name)) names.push(ANY_NAME);
      // In a factory, a bare name is an association with the factory of that name.
      else if (isInFactory && receiver === undefined) names.push(name);
      for (const each of names) addTo(byName, each, { file, line });
    }
  }
  return byName;
});

/** The lines that ask for a block. Undefined if none is known to, so that any test may be meant. */
export function askersOf(analysis: Analysis, { kind, names, site, start, end }: Block): Taking[] | undefined {
  const asking = (name: string) =>
    (askers(analysis, kind).get(name) ?? []).filter(
      ({ file, line }) => file.repo === site.file.repo && (file !== site.file || line < start || line > end),
    );
  const named = names.includes(ANY_NAME) ? [] : [...new Set(names)].flatMap(asking);
  return named.length > 0 ? [...named, ...asking(ANY_NAME)] : undefined;
}
