import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { git, makeFolder, makeRepo, writeFiles } from "../support/folder.ts";

/** REPOCITE_TEST_SEED gives other edits and other moments. */
const SEED = Number(process.env.REPOCITE_TEST_SEED ?? 1);

const WORDS = ["invoice", "refund", "ledger", "parcel", "tariff", "quota", "voucher", "audit"];

export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = (Math.imul(seed, 0x9e3779b1) ^ Math.imul(SEED, 0x85ebca6b)) | 1;
  }

  /** From 0 up to, but not including, `count`. It is a 32-bit xorshift. */
  below(count: number): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return Math.floor(((this.#state >>> 0) / 2 ** 32) * count);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }
}

/** A repository that calls for every kind of stored piece, with a cache of its own and seeded edits. */
export class Project {
  readonly root: string;
  readonly cache = makeFolder();
  readonly dice: Dice;
  readonly #modules: number;

  constructor(seed: number, modules = 24) {
    this.dice = new Dice(seed);
    this.#modules = modules;
    const sources = Array.from({ length: modules }, (_, n) => [`src/m${n}.js`, this.#module(n)]);
    this.root = makeRepo({
      ...Object.fromEntries(sources),
      "package.json": '{ "name": "shop", "dependencies": { "express": "5" } }\n',
      "schema.sql": WORDS.map((word) => `CREATE TABLE ${word}s (id int);\n`).join(""),
      "openapi.yaml": "openapi: 3.0.0\npaths:\n  /refund:\n    get:\n      summary: Refund an invoice\n",
      "server.js": this.#server(),
    });
    this.rewrite(0);
    this.commit();
  }

  /** Rewrites, removes or renames some files, and now and then commits. */
  edit(files = 1 + this.dice.below(6)): void {
    for (let count = 0; count < files; count++) {
      const module = this.dice.below(this.#modules);
      const path = join(this.root, `src/m${module}.js`);
      const action = this.dice.below(10);
      if (action === 0) rmSync(path, { force: true });
      else if (action === 1 && existsSync(path))
        renameSync(path, join(this.root, `src/moved${module % 3}.js`));
      else if (action === 2) writeFiles(this.root, { "server.js": this.#server() });
      else this.rewrite(module);
    }
    if (this.dice.below(5) === 0) this.commit();
  }

  rewrite(module: number): void {
    writeFiles(this.root, { [`src/m${module}.js`]: this.#module(module) });
  }

  commit(): void {
    git(this.root, "add", "--all");
    git(this.root, "commit", "--quiet", "--allow-empty", `--message=Fix the ${this.dice.pick(WORDS)}`);
  }

  #module(n: number): string {
    const other = (n + 1 + this.dice.below(this.#modules - 1)) % this.#modules;
    const helpers = Array.from({ length: 2 + this.dice.below(8) }, (_, at) => {
      const [verb, noun] = [this.dice.pick(WORDS), this.dice.pick(WORDS)];
      const query = `db.query("SELECT id FROM ${noun}s WHERE id = ${this.dice.below(1e6)}")`;
      return `export function ${verb}_${noun}${at}(db) {\n  return run${other}(${query});\n}\n`;
    });
    return `import { run${other} } from "./m${other}.js";\nexport function run${n}(x) { return x; }\n${helpers.join("")}`;
  }

  #server(): string {
    const n = this.dice.below(this.#modules);
    const imports = `import express from "express";\nimport { run${n} } from "./src/m${n}.js";\n`;
    return `${imports}const app = express();\napp.get("/${this.dice.pick(WORDS)}", run${n});\n`;
  }
}
