import { gunzipSync } from "fflate/browser";
import { Language, Parser } from "web-tree-sitter";
import { compileWasm } from "../../base/wasm.ts";
import type { WasmPort } from "../../ports.ts";
import { copyTree } from "./copy-tree.ts";
import { Forest } from "./forest.ts";
import { Input } from "./input.ts";
import { Lexer } from "./lexer.ts";
import { NodeBuilder, type Nodes } from "./node-builder.ts";
import { TableParser } from "./parser.ts";
import { type Runtime, startRuntime } from "./runtime.ts";
import { Tables } from "./tables.ts";

export interface Parsed extends Nodes {
  hasError: boolean;
}

/**
 * The parser reports progress every hundred operations, and ordinary code takes about one operation for a
 * character. Counting reports in place of seconds gives the same verdict on every machine.
 */
const REPORTS_PER_CHARACTER = 0.2;
const REPORTS_FOR_ANY_FILE = 2000;
/** A lexer that rescans the rest of the file at each token does few operations, but reads without end. */
const READS_PER_CHARACTER = 400;
const CHUNK_LENGTH = 2048;

/** What all grammars of a thread share. */
interface Shared {
  runtime: Runtime;
  input: Input;
  forest: Forest;
}

let shared: Promise<Shared> | undefined;

async function share(wasm: WasmPort): Promise<Shared> {
  const callbacks = await compileWasm(wasm, "lexer-input.wasm");
  const runtime = await startRuntime(wasm);
  return { runtime, input: new Input(runtime, callbacks), forest: new Forest() };
}

export async function loadGrammar(wasm: WasmPort, name: string): Promise<Grammar> {
  shared ??= share(wasm).catch((error: unknown) => {
    shared = undefined;
    throw error;
  });
  const [parts, module] = await Promise.all([shared, compileWasm(wasm, `${name}.wasm`)]);
  // The package holds its largest grammars compressed.
  const [packed] = WebAssembly.Module.customSections(module, "gzip");
  return new Grammar(
    parts,
    packed ? await Language.load(gunzipSync(new Uint8Array(packed))) : Language.loadSync(module),
  );
}

export class Grammar {
  readonly language: Language;
  readonly #memory: WebAssembly.Memory;
  readonly #forest: Forest;
  readonly #tables: Tables;
  readonly #tableParser: TableParser;
  #parser: Parser | undefined;

  constructor({ runtime, input, forest }: Shared, language: Language) {
    this.language = language;
    this.#memory = runtime.memory;
    this.#forest = forest;
    this.#tables = new Tables(runtime, language);
    this.#tableParser = new TableParser(this.#tables, new Lexer(runtime, this.#tables, input), forest);
  }

  /** The quick way. Undefined if the text has an error. Like the other, it throws when a scanner crashes. */
  parseByTables(text: string): Parsed | undefined {
    this.#forest.clear();
    const root = this.#tableParser.parse(text);
    return root === undefined ? undefined : { ...this.#nodesOf(root, text), hasError: false };
  }

  /** Undefined when the text takes more work than its length warrants. */
  parseByTreeSitter(text: string): Parsed | undefined {
    // A parser that crashes stays broken, so it is put back only after it has returned.
    const parser = this.#parser ?? new Parser().setLanguage(this.language);
    this.#parser = undefined;
    let reportsLeft = REPORTS_FOR_ANY_FILE + text.length * REPORTS_PER_CHARACTER;
    let readsLeft = (text.length + CHUNK_LENGTH) * READS_PER_CHARACTER;
    const read = (offset: number) => {
      readsLeft -= CHUNK_LENGTH;
      return readsLeft < 0 ? "" : text.slice(offset, offset + CHUNK_LENGTH);
    };
    const tree = parser.parse(read, null, { progressCallback: () => --reportsLeft < 0 });
    if (!tree) parser.reset();
    this.#parser = parser;
    if (!tree) return undefined;
    try {
      if (readsLeft < 0) return undefined;
      this.#forest.clear();
      const copy = copyTree(this.#memory, tree, this.#forest);
      const nodes = this.#nodesOf(copy.root, text);
      return { ...nodes, cut: nodes.cut || copy.cut, hasError: tree.rootNode.hasError };
    } finally {
      tree.delete();
    }
  }

  #nodesOf(root: number, text: string): Nodes {
    const nodes = new NodeBuilder(this.#tables, this.#forest, text).build(root);
    this.#forest.clear();
    return nodes;
  }
}
