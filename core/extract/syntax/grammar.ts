import { gunzipSync } from "fflate/browser";
import { Language, Parser } from "web-tree-sitter";
import { compileWasm, instantiateFrom } from "../../base/wasm.ts";
import type { WasmPort } from "../../ports.ts";
import { TreeCopier } from "./copy-tree.ts";
import type { SyntaxNode } from "./node.ts";

export interface Parsed {
  root: SyntaxNode;
  hasError: boolean;
  /** Whether the tree was too deep to keep whole. */
  cut: boolean;
  /** How many characters lie in error nodes. */
  unparsed: number;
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

// web-tree-sitter keeps one instance for the whole thread.
let runtime: Promise<WebAssembly.Memory> | undefined;

async function startRuntime(wasm: WasmPort): Promise<WebAssembly.Memory> {
  const module = await compileWasm(wasm, "tree-sitter.wasm");
  const wasmMemory = new WebAssembly.Memory({ initial: 512, maximum: 32768 });
  const options = { ...instantiateFrom(module), wasmMemory, printErr() {} };
  await Parser.init(options);
  return wasmMemory;
}

export async function loadGrammar(wasm: WasmPort, name: string): Promise<Grammar> {
  runtime ??= startRuntime(wasm).catch((error: unknown) => {
    runtime = undefined;
    throw error;
  });
  const [memory, module] = await Promise.all([runtime, compileWasm(wasm, `${name}.wasm`)]);
  // The package holds its largest grammars compressed.
  const [packed] = WebAssembly.Module.customSections(module, "gzip");
  return new Grammar(
    memory,
    packed ? await Language.load(gunzipSync(new Uint8Array(packed))) : Language.loadSync(module),
  );
}

export class Grammar {
  readonly language: Language;
  readonly #copier: TreeCopier;
  #parser: Parser | undefined;

  constructor(memory: WebAssembly.Memory, language: Language) {
    this.language = language;
    this.#copier = new TreeCopier(memory, language);
  }

  /** Undefined when the text takes more work than its length warrants. Throws when the parser crashes. */
  parse(text: string): Parsed | undefined {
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
      return { ...this.#copier.copy(tree, text), hasError: tree.rootNode.hasError };
    } finally {
      tree.delete();
    }
  }
}
