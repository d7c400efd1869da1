import type { Database, SqlJsStatic, SqlValue, Statement } from "sql.js";
import { compileWasm, instantiateFrom } from "../base/wasm.ts";
import type { WasmPort } from "../ports.ts";
import type { CheckedFile } from "./checked-file.ts";

export type Sqlite = SqlJsStatic;

let loading: Promise<Sqlite> | undefined;

export function loadSqlite(wasm: WasmPort): Promise<Sqlite> {
  loading ??= Promise.all([import("sql.js"), compileWasm(wasm, "sqlite.wasm")]).then(
    ([library, module]) => library.default(instantiateFrom(module)),
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/** A read-only database whose pages are fetched, and checked, only when a query needs them. */
export class PagedDatabase {
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();
  #readFailure: unknown;

  constructor(sqlite: Sqlite, file: CheckedFile) {
    const contents = {
      subarray: (from: number, to: number) => {
        try {
          return file.read(from, to);
        } catch (error) {
          // Throwing through WebAssembly would leave SQLite's stack in disorder, so the error waits.
          this.#readFailure = error;
          return new Uint8Array(to - from);
        }
      },
    };
    // Emscripten's file system keeps whatever `slice` returns as the file's contents and then only calls
    // `subarray` on it. That is not a documented contract, which is why the version of sql.js is pinned.
    const standIn = { length: file.length, slice: () => contents, subarray: () => contents };
    this.#database = new sqlite.Database(standIn);
  }

  /** The first row of a query, if it has one. */
  row(sql: string, parameters: SqlValue[] = []): SqlValue[] | undefined {
    let row: SqlValue[] | undefined;
    try {
      const statement = this.#prepared(sql);
      statement.bind(parameters);
      if (statement.step()) row = statement.get();
    } catch (error) {
      throw this.#readFailure ?? error;
    }
    if (this.#readFailure) throw this.#readFailure;
    return row;
  }

  close(): void {
    this.#database.close();
  }

  #prepared(sql: string): Statement {
    // Nothing changes the file, so it is locked once and not checked again before each query.
    if (this.#statements.size === 0)
      this.#database.run("PRAGMA locking_mode=EXCLUSIVE; PRAGMA cache_size=64");
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#database.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}
