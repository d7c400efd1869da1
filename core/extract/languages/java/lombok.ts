import { type Expr, SPREAD, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Walker } from "../../walk/walker.ts";

export interface Field {
  node: SyntaxNode;
  name: string;
  field: Expr;
  type: Expr;
}

const annotationsOn = (node: SyntaxNode) =>
  node
    .child("modifiers")
    ?.children.map((it) => it.field("name")?.text.replace(/^lombok\.(?:experimental\.)?/, "")) ?? [];

const isStatic = ({ node }: Field) => node.child("modifiers")?.has("static") ?? false;

/** An `entry` for each method that Lombok generates in a class. A method that is made for a field stands for it. */
export function generatedMembers(type: SyntaxNode, fields: readonly Field[], walk: Walker): Expr[] {
  const onType = annotationsOn(type);
  const returning = (node: SyntaxNode, result: Expr) =>
    walk.function(node, (callable) => {
      walk.addParameter(SPREAD, UNKNOWN);
      callable.returns = result;
    });
  const accessor = (name: string, { node, field }: Field, result: Expr) =>
    walk.make.entry(name, walk.make.either([field, returning(node, result)]));
  const members = fields.flatMap((field) => {
    const marks = [...annotationsOn(field.node), ...(isStatic(field) ? [] : onType)];
    const has = (...names: string[]) => names.some((name) => marks.includes(name));
    const isFlag = field.node.field("type")?.text === "boolean";
    const bare = isFlag ? field.name.replace(/^is(?=\p{Lu})/u, "") : field.name;
    const stem = bare.charAt(0).toUpperCase() + bare.slice(1);
    return [
      ...(has("Getter", "Data") || (onType.includes("Value") && !isStatic(field))
        ? [accessor(`${isFlag ? "is" : "get"}${stem}`, field, field.type)]
        : []),
      // A setter whose result is used is a chained one.
      ...(has("Setter", "Data") ? [accessor(`set${stem}`, field, walk.self)] : []),
      ...(has("With") ? [accessor(`with${stem}`, field, walk.self)] : []),
    ];
  });
  const constructors = type.field("body")?.childrenOf("constructor_declaration") ?? [];
  const marks = [...onType, ...constructors.flatMap(annotationsOn)];
  if (!marks.includes("Builder") && !marks.includes("SuperBuilder")) return members;

  const steps: Expr[] = [];
  const builder = walk.make.object(steps);
  for (const field of fields) if (!isStatic(field)) steps.push(accessor(field.name, field, builder));
  steps.push(
    walk.make.entry("build", returning(type.field("name") ?? type, walk.make.instance(walk.ownType))),
  );
  const start = returning(type.field("name") ?? type, builder);
  return [...members, walk.make.entry("builder", start), walk.make.entry("toBuilder", start)];
}
