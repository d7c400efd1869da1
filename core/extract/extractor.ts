import { messageOf, RepociteError } from "../base/errors.ts";
import { isParsed, type Language, languageRole } from "../base/languages.ts";
import { cached } from "../base/remember.ts";
import type { WasmPort } from "../ports.ts";
import { emptyDefinition } from "./code.ts";
import { emptyFacts, type Facts } from "./facts.ts";
import { LANGUAGE_RULES } from "./languages/index.ts";
import { indirectReads } from "./mentions/environment.ts";
import { type Grammar, loadGrammar, type Parsed } from "./syntax/grammar.ts";
import type { GrammarRules } from "./walk/language.ts";
import { Walker } from "./walk/walker.ts";

export interface Extractor {
  /** Whatever the text holds, this gives facts. It rejects only when a grammar cannot be loaded. */
  extract(text: string, language: Language): Promise<Facts>;
  /** Whether a parser has crashed. Crashes leak and can corrupt the thread's WebAssembly memory. */
  readonly damaged: boolean;
}

// A loaded grammar can never be unloaded, so all extractors of a thread share them.
const grammarsByPort = new WeakMap<WasmPort, Map<string, Promise<Grammar>>>();

export function createExtractor(wasm: WasmPort): Extractor {
  let damaged = false;

  async function extract(text: string, name: Language, rules?: GrammarRules): Promise<Facts> {
    if (!isParsed(name))
      return emptyFacts(languageRole(name) === "plain" ? undefined : "unsupported-language");
    const named = rules ?? LANGUAGE_RULES[name];
    const language = "choose" in named && named.choose ? named.choose(text) : named;
    if (!language) return emptyFacts("unsupported-language");
    if ("embedded" in language) {
      const embedded = language.embedded(text);
      return extract(embedded.text, embedded.language, language.rules);
    }
    if ("scan" in language) {
      const facts = emptyFacts();
      facts.declarations = language.scan(text);
      facts.module.imports = language.imports?.(text) ?? [];
      facts.code.definitions = facts.declarations.map(emptyDefinition);
      facts.mentions = language.mentions?.(text, facts.declarations) ?? [];
      return facts;
    }
    const grammar = await grammarNamed(wasm, language.grammar);
    let parsed: Parsed | undefined;
    try {
      parsed = parseOrRepair(grammar, language, text);
    } catch {
      damaged = true;
    }
    return parsed ? factsOf(parsed, language, text) : emptyFacts("parser-failed");
  }

  return {
    extract: (text, language) => extract(text, language),
    get damaged() {
      return damaged;
    },
  };
}

function grammarNamed(wasm: WasmPort, name: string): Promise<Grammar> {
  const grammars = cached(grammarsByPort, wasm, () => new Map());
  return cached(grammars, name, () =>
    loadGrammar(wasm, name).catch((cause: unknown) => {
      grammars.delete(name);
      const message = `The ${name} grammar could not be loaded (${messageOf(cause)}). Reinstall repocite.`;
      throw new RepociteError("internal", message, { cause });
    }),
  );
}

function parseOrRepair(grammar: Grammar, language: GrammarRules, text: string): Parsed | undefined {
  const prepared = language.prepare?.(text) ?? text;
  const whole = grammar.parseByTables(prepared);
  if (whole) return whole;
  const repaired = language.repair?.(text) ?? text;
  const mended = repaired === prepared ? undefined : grammar.parseByTables(repaired);
  if (mended) return mended;
  // Recovering from errors is slow, so it comes last.
  const parsed = grammar.parseByTreeSitter(prepared);
  const second = parsed?.hasError && repaired !== prepared ? grammar.parseByTreeSitter(repaired) : undefined;
  if (!parsed || !second) return parsed;
  return !second.hasError || second.unparsed < parsed.unparsed ? second : parsed;
}

function factsOf(parsed: Parsed, language: GrammarRules, text: string): Facts {
  const walker = new Walker(language, text);
  try {
    walker.visit(parsed.root);
  } catch (error) {
    // The depth of a tree is capped, but a host may have an unusually small stack.
    if (error instanceof RangeError) return emptyFacts("parser-failed");
    throw error;
  }
  const facts = walker.finish();
  facts.mentions = facts.mentions.concat(indirectReads(text));
  if (parsed.cut) facts.problem = "parser-failed";
  else if (parsed.hasError) facts.problem = "syntax-error";
  return facts;
}
