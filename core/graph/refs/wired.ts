// The uses of a declaration that a framework makes by name, such as a template's filter or a model's callback.

import type { RefSite } from "../../api/refs.ts";
import { groupBy } from "../../base/groups.ts";
import type { Site } from "../../link/bind/index.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { DOMAINS } from "../../system/domains.ts";
import type { Connection } from "../../system/wiring/types.ts";
import type { FileOccurrences, Occurrence } from "./occurrences.ts";
import type { Usage } from "./target.ts";

const WORDS = /[\p{L}\p{N}_]+/gu;
const MAX_LINE = 2000;

const plain = (name: string) => name.toLowerCase().replaceAll("_", "");

const usageOf = ({ relation, basis }: Connection): Usage => ({
  role: relation === "references" ? "read" : "call",
  basis,
});

export class WiredUses {
  readonly #name: string;
  /** By file, and then by line with the proven first. */
  readonly #uses = new Map<IndexedFile, Map<number, Connection[]>>();

  private constructor(name: string) {
    this.#name = name;
  }

  static async of(snapshot: Snapshot, name: string, sites: readonly Site[]): Promise<WiredUses> {
    const uses = new WiredUses(name);
    const wanted = new Set(sites.map(({ file, declaration }) => `${declaration} ${file.path}`));
    const wirings = await Promise.all(sites.length > 0 ? DOMAINS.map((domain) => domain.of(snapshot)) : []);
    const found = wirings
      .flatMap(({ connections }) =>
        connections.filter(({ to }) => wanted.has(`${to.declaration} ${to.file}`)),
      )
      .sort((a, b) => Number(b.basis === "proven") - Number(a.basis === "proven"));
    for (const [path, inFile] of groupBy(found, ({ file }) => file)) {
      const file = snapshot.fileAt(path);
      if (file)
        uses.#uses.set(
          file,
          groupBy(inFile, ({ line }) => line),
        );
    }
    return uses;
  }

  get files(): IndexedFile[] {
    return [...this.#uses.keys()];
  }

  has(file: IndexedFile): boolean {
    return this.#uses.has(file);
  }

  /** A spelling that the binder leads elsewhere stays there, unless the connection points at that very word. */
  usageAt({ file, line, column, meanings, unbound }: Occurrence): Usage | undefined {
    const isFree = unbound !== "comment" && !meanings.some(({ basis }) => basis === "proven");
    const onLine = this.#uses.get(file)?.get(line);
    const use = onLine?.find((it) => (it.column ? it.column === column : isFree));
    return use && usageOf(use);
  }

  /** The uses under another name: that of a filter, or `title` for `getTitle`. */
  aliasesIn({ file, source }: FileOccurrences): RefSite[] {
    return [...(this.#uses.get(file) ?? [])].flatMap(([line, uses]) => {
      const words = [...source.line(line).slice(0, MAX_LINE).matchAll(WORDS)];
      const isSpelt = words.some(([word]) => word === this.#name.replace(/[?!=]$/, ""));
      const [likest] = words
        .filter(([word]) => !isSpelt && word.length > 2 && plain(this.#name).includes(plain(word)))
        .sort((a, b) => b[0].length - a[0].length);
      const byColumn = new Map(words.map((word) => [word.index + 1, word]));
      return uses.flatMap((use) => {
        const word = use.column ? byColumn.get(use.column) : use.relation !== "renders" && likest;
        if (!word || word[0] === this.#name) return [];
        const [alias] = word;
        return {
          path: file.path,
          line,
          column: word.index + 1,
          length: alias.length,
          ...usageOf(use),
          alias,
        };
      });
    });
  }
}
