import type { Language } from "../../../base/languages.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { Handler } from "../../reading/places.ts";
import type { Root } from "./documents.ts";

/** A root field, as a server's code gives it. */
export interface Resolver {
  root: Root;
  /** The schema's own spelling takes its place, where there is a schema. */
  field: string;
  handlers: Handler[];
  /** Where the field is declared, if its handler does not do that. */
  at?: { file: string; line: number };
}

/** One way to write resolvers. */
export interface ResolverStyle {
  languages: readonly Language[];
  /** Terms of the text index, of which a file that has resolvers has one. */
  words: string[];
  /** Or its path matches this. */
  path?: RegExp;
  /** A term that some file of the workspace must have, where `words` are common ones. */
  needs?: string;
  read(flow: Flow, file: IndexedFile): Resolver[];
}

export const camelCase = (name: string) =>
  name.replace(/(?<=[a-z\d])_([a-z\d])/g, (_, letter: string) => letter.toUpperCase());
