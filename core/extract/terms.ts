import { type Facts, isType } from "./facts.ts";
import { mentionTerm } from "./mentions/mention.ts";

/** The terms by which the binder finds the few files worth reading. Names keep their case. */
export const TERMS = {
  /** The file mentions the name, as a bare name, a member or an import. */
  mention: (name: string) => `r:${name}`,
  /** The file declares a method of the name. */
  method: (name: string) => `m:${name}`,
  /** The file declares a type or module of the name, or adds to one. */
  type: (name: string) => `t:${name}`,
  /** The file offers the name to others. */
  export: (name: string) => `e:${name}`,
  /** The file imports the specifier. */
  import: (specifier: string) => `i:${specifier}`,
  /** The file belongs to the package or namespace. */
  namespace: (name: string) => `s:${name}`,
};

/** Only the file matters to the binder, so each of its terms is given once, on the first line. Lines ascend. */
export function indexFacts(
  { declarations, module, code, mentions }: Facts,
  add: (term: string, line: number) => void,
): void {
  const mentioned = new Set<string>();
  for (const expression of code.expressions) {
    const { kind } = expression;
    if (kind === "member" || kind === "free" || kind === "bound" || kind === "fixture") {
      mentioned.add(expression.name);
    }
  }
  const terms = new Set<string>();
  for (const { name, kind } of declarations) {
    if (kind === "method") terms.add(TERMS.method(name));
    else if (isType(kind) || kind === "module") terms.add(TERMS.type(name));
  }
  for (const { name } of code.extensions) terms.add(TERMS.type(name));
  for (const name of module.exportedNames) terms.add(TERMS.export(name));
  for (const { specifier } of module.imports) terms.add(TERMS.import(specifier));
  for (const name of module.namespaces) terms.add(TERMS.namespace(name));
  for (const name of mentioned) add(TERMS.mention(name), 1);
  for (const term of terms) add(term, 1);
  for (const { kind, name, line } of mentions.toSorted((a, b) => a.line - b.line)) {
    add(mentionTerm(kind, name), line);
  }
}
