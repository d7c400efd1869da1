import { BUILTIN, type Expr, type Expression } from "../code.ts";
import type { PartReader, PartWriter } from "./part.ts";

const NAME = 1;
const OF = 2;
const ITEMS = 4;
const INDEX = 8;
const POSITION = 16;

/** The fields that each kind has. */
const LAYOUTS: Record<Expression["kind"], number> = {
  unknown: 0,
  builtin: 0,
  string: NAME,
  free: NAME | INDEX,
  bound: NAME | OF | INDEX,
  member: NAME | OF,
  call: OF | ITEMS,
  new: OF | ITEMS,
  entry: NAME | OF,
  object: ITEMS,
  list: ITEMS,
  either: ITEMS,
  instance: OF | ITEMS,
  collection: OF | ITEMS,
  element: OF,
  key: OF,
  iteration: OF,
  item: OF | POSITION,
  argument: OF | POSITION,
  self: OF,
  super: OF,
  typeParameter: NAME | OF,
  import: INDEX,
  declaration: INDEX,
  function: INDEX,
  parameter: INDEX | POSITION,
  fixture: NAME | INDEX,
};

const KINDS = Object.keys(LAYOUTS) as Expression["kind"][];
const FIELDS = Object.values(LAYOUTS);
const CODES = new Map(KINDS.map((kind, code) => [kind, code]));

interface AnyExpression {
  kind: Expression["kind"];
  name: string;
  of: Expr;
  items: Expr[];
  index: number;
  position: number;
}

const NO_ITEMS: Expr[] = [];

/** An operand is nearly always just before its user, so the distance is short. The two constants are not. */
export function writeExpr(out: PartWriter, expr: Expr, near: Expr): void {
  if (expr <= BUILTIN) out.signed(expr);
  else out.signed(expr > near ? near - expr : near - expr + BUILTIN + 1);
}

export function readExpr(from: PartReader, near: Expr): Expr {
  const value = from.signed();
  if (value < 0) return near - value;
  return value <= BUILTIN ? value : near - value + BUILTIN + 1;
}

export function writeExpressions(out: PartWriter, expressions: readonly Expression[]): void {
  out.number(expressions.length);
  for (let at = 0; at < expressions.length; at++) {
    const expression = expressions[at] as AnyExpression;
    const code = CODES.get(expression.kind) ?? 0;
    const fields = FIELDS[code] ?? 0;
    out.number(code);
    if (fields & NAME) out.string(expression.name);
    if (fields & OF) writeExpr(out, expression.of, at);
    if (fields & ITEMS) {
      const { items } = expression;
      out.number(items.length);
      for (let item = 0; item < items.length; item++) writeExpr(out, items[item] ?? 0, at);
    }
    if (fields & INDEX) out.number(expression.index + 1);
    if (fields & POSITION) out.number(expression.position);
  }
}

/** Every expression gets every field, since objects of one shape are quicker to make and to read. */
export function readExpressions(from: PartReader): Expression[] {
  const expressions = from.list((at): AnyExpression => {
    const code = from.number();
    const fields = FIELDS[code] ?? 0;
    return {
      kind: KINDS[code] ?? "unknown",
      name: fields & NAME ? from.string() : "",
      of: fields & OF ? readExpr(from, at) : 0,
      items: fields & ITEMS ? from.list(() => readExpr(from, at)) : NO_ITEMS,
      index: fields & INDEX ? from.number() - 1 : 0,
      position: fields & POSITION ? from.number() : 0,
    };
  });
  return expressions as Expression[];
}
