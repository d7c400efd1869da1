// Ruby's factories and shared examples are blocks that tests ask for by a name.

import { roleOf } from "../../base/file-role.ts";
import { addTo } from "../../base/groups.ts";
import { lastCovering } from "../../base/ranges.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import type { Origin, Site } from "../../link/bind/index.ts";
import type { Call } from "../../link/flow/file-flow.ts";
import { namedCalls } from "../../link/flow/references.ts";
import { HOLE } from "../../link/flow/strings.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, filesMentioning, type Place, remembered } from "../analysis.ts";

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

/** The strings, symbols or constants that an argument spells. */
function namesIn({ flow }: Analysis, given: Origin | undefined): string[] {
  return (flow.listAt(given) ?? (given ? [given] : [])).flatMap((item) => {
    const text = flow.literalAt(item);
    if (text !== undefined) return text.includes(HOLE) ? [] : text;
    return /^[A-Z]/.test(flow.nameAt(item)) ? flow.nameAt(item) : [];
  });
}

function namesUnder(analysis: Analysis, { file, items }: Call, key: RegExp): string[] {
  const entries = analysis.flow.code(file).entriesAmong(items);
  return entries.flatMap(({ name, value }) => (key.test(name) ? namesIn(analysis, value) : []));
}

const defining = remembered(
  (analysis, _: undefined) =>
    new Set(KINDS.flatMap(({ defines }) => defines.flatMap((name) => filesMentioning(analysis, name)))),
);

/** The outermost blocks of a file, in source order. */
export const blocksIn = remembered((analysis, file: IndexedFile): Block[] => {
  if (file.language !== "ruby" || !defining(analysis, undefined).has(file)) return [];
  const { flow } = analysis;
  const blocks: Block[] = [];
  for (const call of namedCalls(flow.code(file)).sort((a, b) => a.line - b.line)) {
    const { name, items, positional, line } = call;
    const kind = KINDS.find(({ defines }) => defines.includes(name));
    if (!kind || items.length === 0) continue;
    const own = namesIn(analysis, positional[0]);
    // Metadata after its name includes a shared context in every group that has the same.
    const isAsked = own.length > 0 && (kind === FACTORIES || items.length <= 2);
    const names = isAsked ? [...own, ...namesUnder(analysis, call, /^aliases$/)] : [];
    const around = blocks.at(-1);
    if (around && line <= around.end) {
      if (around.names.length > 0) around.names.push(...(isAsked ? names : [ANY_NAME]));
    } else {
      const site = { file, declaration: analysis.snapshot.declarations(file).length + blocks.length };
      const end = flow.functionAt(positional.at(-1))?.end ?? line;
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
  const isInert = ({ name, line, owner }: Call) =>
    name === "define" || owner !== TOP_LEVEL || blockAt(analysis, file, line) !== undefined;
  return blocksIn(analysis, file).length > 0 && namedCalls(analysis.flow.code(file)).every(isInert);
}

const references = remembered((analysis, kind: Kind) => {
  const byName = new Map<string, Place[]>();
  const words = [...kind.asks, ...kind.defines, "lint", "factories"];
  for (const file of new Set(words.flatMap((name) => filesMentioning(analysis, name)))) {
    if (file.language !== "ruby") continue;
    const isTestCode = roleOf(file.path) === "test" || /(?:^|\/)(?:features|factories)\//.test(file.path);
    for (const call of namedCalls(analysis.flow.code(file))) {
      const { name, receiver, items, positional, line } = call;
      const isOnLibrary = receiver !== undefined && LIBRARY.test(analysis.flow.calledNameAt(receiver));
      const isInFactory = kind === FACTORIES && blockAt(analysis, file, line)?.kind === kind;
      const names = isInFactory ? namesUnder(analysis, call, /^(?:factory|parent|fabricator|from)$/) : [];
      if (
        kind.asks.includes(name) &&
        (kind !== FACTORIES || isOnLibrary || (receiver === undefined && isTestCode))
      ) {
        const spelt = namesIn(analysis, positional[0]);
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
export function referencesToBlock(
  analysis: Analysis,
  { kind, names, site, start, end }: Block,
): Place[] | undefined {
  const asking = (name: string) =>
    (references(analysis, kind).get(name) ?? []).filter(
      ({ file, line }) => file.repo === site.file.repo && (file !== site.file || line < start || line > end),
    );
  const named = names.includes(ANY_NAME) ? [] : [...new Set(names)].flatMap(asking);
  return named.length > 0 ? [...named, ...asking(ANY_NAME)] : undefined;
}
