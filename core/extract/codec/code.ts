import {
  BUILTIN,
  type CodeFacts,
  type Expr,
  NAMING_ROLES,
  REFERENCE_RELATIONS,
  type Reference,
  TOP_LEVEL,
} from "../code.ts";
import { readExpr, readExpressions, writeExpr, writeExpressions } from "./expressions.ts";
import { PartReader, PartWriter } from "./part.ts";

const RELATION_MASK = 0b11;
const NEW_OWNER = 0b100;
const LINE_SHIFT = 3;

export function encodeCode(code: CodeFacts): Uint8Array {
  if (code.expressions.length <= BUILTIN + 1) return new Uint8Array();
  const out = new PartWriter();
  let near = 0;
  const expr = (value: Expr) => {
    writeExpr(out, value, near);
    if (value > BUILTIN) near = value;
  };
  writeExpressions(out, code.expressions);
  out.list(code.definitions, ({ value, bases, typeParameters, decorators, assigned, modifiers }) => {
    expr(value);
    out.list(bases, expr);
    out.list(typeParameters, (name) => out.string(name));
    out.list(decorators, expr);
    out.list(assigned, expr);
    out.number(modifiers);
  });
  out.list(code.callables, ({ parameters, required, receiver, returns, expected, locals, start, end }) => {
    out.list(parameters, ({ name, type }) => {
      out.string(name);
      expr(type);
    });
    out.number(required);
    expr(receiver);
    expr(returns);
    expr(expected);
    out.list(locals, (name) => out.string(name));
    out.number(start);
    out.signed(end - start);
  });
  out.list(code.extensions, ({ name, type, bases, members }) => {
    out.string(name);
    expr(type);
    out.list(bases, expr);
    out.list(members, (index) => out.number(index));
  });
  writeReferences(out, code.references, expr);
  out.list(code.namings, ({ role, name, target, line, column }) => {
    out.number(NAMING_ROLES.indexOf(role));
    out.string(name);
    expr(target);
    out.number(line);
    out.number(column);
  });
  out.list([...code.exports], ([name, value]) => {
    out.string(name);
    expr(value);
  });
  out.list(code.opened, expr);
  out.list(code.forwarded, expr);
  for (const groups of [code.holes, code.written, code.parts]) {
    out.list([...groups], ([key, values]) => {
      expr(key);
      out.list(values, expr);
    });
  }
  return out.finish();
}

export function decodeCode(part: Uint8Array): CodeFacts {
  const from = new PartReader(part);
  let near = 0;
  const expr = () => {
    const value = readExpr(from, near);
    if (value > BUILTIN) near = value;
    return value;
  };
  return {
    expressions: readExpressions(from),
    definitions: from.list(() => ({
      value: expr(),
      bases: from.list(expr),
      typeParameters: from.list(() => from.string()),
      decorators: from.list(expr),
      assigned: from.list(expr),
      modifiers: from.number(),
    })),
    callables: from.list(() => {
      const parameters = from.list(() => ({ name: from.string(), type: expr() }));
      const required = from.number();
      const receiver = expr();
      const returns = expr();
      const expected = expr();
      const locals = from.list(() => from.string());
      const start = from.number();
      return { parameters, required, receiver, returns, expected, locals, start, end: start + from.signed() };
    }),
    extensions: from.list(() => ({
      name: from.string(),
      type: expr(),
      bases: from.list(expr),
      members: from.list(() => from.number()),
    })),
    references: readReferences(from, expr),
    namings: from.list(() => ({
      role: NAMING_ROLES[from.number()] ?? "read",
      name: from.string(),
      target: expr(),
      line: from.number(),
      column: from.number(),
    })),
    exports: new Map(from.list(() => [from.string(), expr()])),
    opened: from.list(expr),
    forwarded: from.list(expr),
    holes: new Map(from.list(() => [expr(), from.list(expr)])),
    written: new Map(from.list(() => [expr(), from.list(expr)])),
    parts: new Map(from.list(() => [expr(), from.list(expr)])),
  };
}

/** Most references have the owner of the one before and nearly its line, which fits in a byte. */
function writeReferences(out: PartWriter, references: Reference[], expr: (value: Expr) => void): void {
  let lastLine = 0;
  let lastOwner = TOP_LEVEL;
  out.list(references, ({ relation, target, line, column, owner }) => {
    const flags = REFERENCE_RELATIONS.indexOf(relation) | (owner === lastOwner ? 0 : NEW_OWNER);
    out.signed(((line - lastLine) << LINE_SHIFT) | flags);
    if (owner !== lastOwner) out.signed(owner - lastOwner);
    expr(target);
    out.number(column);
    lastLine = line;
    lastOwner = owner;
  });
}

function readReferences(from: PartReader, expr: () => Expr): Reference[] {
  let line = 0;
  let owner = TOP_LEVEL;
  return from.list(() => {
    const head = from.signed();
    line += head >> LINE_SHIFT;
    if (head & NEW_OWNER) owner += from.signed();
    return {
      relation: REFERENCE_RELATIONS[head & RELATION_MASK] ?? "references",
      target: expr(),
      line,
      column: from.number(),
      owner,
    };
  });
}
