import { isomorphicDecode } from "@exodus/bytes/encoding.js";
import ignore, { type Ignore } from "ignore";

/** The rules of one ignore file, which see paths from the file's own folder. */
interface Layer {
  prefixLength: number;
  rules: Ignore;
}

const MAX_PATTERN_LENGTH = 1024;
const MAX_INNER_GLOBSTARS = 3;

/** The ignore files in force in one folder, deepest first, applied as git applies them. Immutable. */
export class IgnoreRules {
  static readonly none = new IgnoreRules([]);
  readonly #layers: readonly Layer[];

  private constructor(layers: readonly Layer[]) {
    this.#layers = layers;
  }

  /** Adds the patterns of a file in `folder`. They outrank all that were added before. */
  with(folder: string, patterns: readonly string[]): IgnoreRules {
    if (patterns.length === 0) return this;
    const layer = {
      prefixLength: folder === "." ? 0 : folder.length + 1,
      rules: newMatcher().add(patterns.map(asBytes)),
    };
    return new IgnoreRules([layer, ...this.#layers]);
  }

  /** What the rules say about an entry of this folder. `kept` means that a `!` pattern names it. */
  judge(path: string, isFolder: boolean): "ignored" | "kept" | undefined {
    for (const { prefixLength, rules } of this.#layers) {
      const { ignored, unignored } = rules.test(asBytes(path.slice(prefixLength)) + (isFolder ? "/" : ""));
      if (ignored) return "ignored";
      if (unignored) return "kept";
    }
    return undefined;
  }

  /**
   * The rules inside a subfolder that is not ignored. A matcher ignores all that lies below a folder it
   * ignores, so one that a deeper file overruled must be told to let folders of this depth pass.
   */
  enter(folder: string): IgnoreRules {
    if (this.#layers.length < 2) return this;
    const layers = this.#layers.map((layer) => {
      const relative = folder.slice(layer.prefixLength);
      if (!layer.rules.test(`${asBytes(relative)}/`).ignored) return layer;
      const passThisDepth = `!/${"*/".repeat(relative.split("/").length)}`;
      return { ...layer, rules: newMatcher().add(layer.rules).add(passThisDepth) };
    });
    return new IgnoreRules(layers);
  }
}

/** Matching time grows with the power of a pattern's inner globstars, here as in git. */
export function isAffordable(pattern: string): boolean {
  if (pattern.startsWith("#")) return true;
  const innerGlobstars = pattern.match(/\/\*{2,}(?=\/)/g)?.length ?? 0;
  return pattern.length <= MAX_PATTERN_LENGTH && innerGlobstars <= MAX_INNER_GLOBSTARS;
}

function newMatcher(): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true });
}

/** Git matches bytes, so `?` does not match `é`. */
function asBytes(text: string): string {
  return /[\u0080-\uffff]/.test(text) ? isomorphicDecode(new TextEncoder().encode(text)) : text;
}
