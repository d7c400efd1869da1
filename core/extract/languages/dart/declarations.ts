import { words } from "../../../base/word-lists.ts";
import { type Definition, type Expr, MODIFIERS, UNKNOWN } from "../../code.ts";
import type { DeclarationKind } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Name } from "../../walk/recorder.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { dotted, typeOf } from "../common.ts";
import { after, operandsOf, startsType, typeIn, typeParameters, typesIn } from "./syntax.ts";

/** The member through which a framework's base class gives a value of its last type argument. */
const INHERITED: [base: RegExp, member: string][] = [
  [/^(?:Consumer)?State$/, "widget"],
  [/^(?:Hydrated|Replay)?(?:Bloc|Cubit)$|^(?:State|Redux|Pure|AutoDispose)?Notifier$/, "state"],
];
const WRAPPERS = words("declaration method_signature");

/** A declaration's own node, with the annotations, keywords and type that are its earlier siblings. */
interface Written {
  node: SyntaxNode;
  lead: readonly SyntaxNode[];
  /** What follows a signature: initialisers and the body. */
  rest: readonly SyntaxNode[];
}

type Declarer = (written: Written, walk: Walker) => void;

function declare(
  { node, lead, rest }: Written,
  name: Name | undefined,
  kind: DeclarationKind,
  walk: Walker,
  inside: (definition: Definition) => void,
): void {
  if (!name) return;
  const last = rest.at(-1) ?? node;
  const body = [last, last.last].find((it) => it?.type.endsWith("_body"));
  const exported = !name.text.startsWith("_");
  const start = (lead[0] ?? node).line;
  walk.declare({ name, kind, node: last, body, start, exported }, (definition) => {
    for (const annotation of [...lead, ...node.children].filter(({ type }) => type === "annotation")) {
      if (annotation.text === "@override") definition.modifiers |= MODIFIERS.override;
      else definition.decorators.push(walk.visit(annotation));
    }
    inside(definition);
  });
}

function parameters(list: SyntaxNode | undefined, walk: Walker): void {
  for (const node of list?.children ?? []) {
    if (node.type === "optional_formal_parameters") parameters(node, walk);
    else if (node.type !== "formal_parameter") walk.visit(node);
    else {
      walk.visitAll(node.childrenOf("annotation"));
      const field = node.child("constructor_param") ?? node.child("super_formal_parameter");
      const name = (field ?? node).child("identifier");
      // `this.x` and `super.x` have the type of the field, and the body means the field by that name.
      if (field) walk.addParameter(name?.text ?? "", fieldOf(field, name, walk));
      else if (node.child("formal_parameter_list"))
        walk.parameter(name?.text ?? "", callable(node, [], walk));
      else walk.parameter(name?.text ?? "", typeIn(node, walk));
    }
  }
}

function fieldOf(parameter: SyntaxNode, name: SyntaxNode | undefined, walk: Walker): Expr {
  walk.visitAll(typesIn(parameter));
  if (parameter.type === "constructor_param") return walk.member(walk.self, name);
  return walk.make.member(walk.super, name?.text ?? "");
}

export function callable(signature: SyntaxNode, rest: readonly SyntaxNode[], walk: Walker): Expr {
  return walk.function(rest.at(-1) ?? signature, (it) => {
    it.start = signature.line;
    typeParameters(signature, walk);
    const type = typeIn(signature, walk);
    // The type in `factory A() = B` is the constructor that it stands for.
    if (signature.type.startsWith("redirecting")) walk.call(typeOf(type, walk), []);
    it.returns = signature.type.includes("constructor") ? walk.make.instance(walk.ownType) : type;
    parameters(signature.child("formal_parameter_list"), walk);
    walk.visitAll(rest);
  });
}

const functionDeclaration: Declarer = (written, walk) => {
  const { node, rest } = written;
  const operator = node.type === "operator_signature" ? /\boperator\s*([^\s(]+)/.exec(node.text) : undefined;
  // A constructor without a name of its own has that of its class.
  const name = operator
    ? { text: `operator${operator[1]}`, line: node.line }
    : node.childrenOf("identifier").at(-1);
  declare(written, name, "function", walk, (definition) => {
    const [type, own] = node.childrenOf("identifier");
    if (own) walk.naming("read", type, walk.ownType);
    const value = callable(node, rest, walk);
    definition.value = /^[gs]etter/.test(node.type) ? walk.make.call(value) : value;
  });
};

const variables: Declarer = ({ node: list, lead }, walk) => {
  const isConstant = lead.some(({ type }) => type === "const_builtin");
  const kind = isConstant ? "constant" : walk.inType ? "field" : "variable";
  let type: Expr | undefined;
  for (const node of list.children) {
    const [name = node, initial] = operandsOf(node);
    declare({ node, lead: node.position === 0 ? lead : [], rest: [] }, name, kind, walk, (definition) => {
      type ??= walk.visit(lead.find(startsType));
      const value = walk.visit(initial);
      walk.expect(value, type);
      definition.value = type === UNKNOWN || walk.make.at(value).kind === "string" ? value : type;
    });
  }
};

/** Mixins come first, the last of them foremost, since their members hide those of the superclass. */
function bases(node: SyntaxNode, walk: Walker): Expr[] {
  const head = node.child("mixin_application") ?? node.child("superclass") ?? node;
  const related = (relation: "extends" | "implements", list: SyntaxNode | undefined) =>
    typesIn(list).map((type) => walk.relate(relation, walk.visit(type)));
  const parents = related("extends", head);
  const parent = walk.make.at(parents[0] ?? UNKNOWN);
  const member = INHERITED.find(([base]) => base.test(typesIn(head)[0]?.text ?? ""))?.[1];
  if (member && parent.kind === "instance") walk.assignMember(member, parent.items.at(-1) ?? UNKNOWN);
  const mixins = related("extends", head.child("mixins")).reverse();
  return [
    ...mixins,
    ...parents,
    ...related("implements", node.child("interfaces") ?? head.child("interfaces")),
  ];
}

const typeDeclaration =
  (kind: DeclarationKind): Declarer =>
  (written, walk) => {
    const node = written.node.child("mixin_application_class") ?? written.node;
    declare(written, node.child("identifier"), kind, walk, (definition) => {
      definition.typeParameters = typeParameters(node, walk);
      definition.bases = bases(node, walk);
      walk.scopes.within("type", () => {
        const held = node.child("representation_declaration");
        if (held)
          declare({ node: held, lead: [], rest: [] }, held.field("name"), "field", walk, (field) => {
            field.value = typeIn(held, walk);
          });
        declarations(node.child("class_body") ?? node.child("enum_body"), walk);
      });
    });
  };

const extension: Declarer = (written, walk) => {
  const { node } = written;
  const members = () => {
    typeParameters(node, walk);
    const name = node.childrenOf("type_identifier").at(-1)?.text ?? "";
    const type = typeOf(typeIn(node, walk), walk);
    walk.extend(name, type === UNKNOWN ? walk.mention(name) : type, () =>
      declarations(node.field("body"), walk),
    );
  };
  if (node.field("name"))
    declare(written, node.field("name"), "module", walk, () => walk.scopes.within("block", members));
  else walk.scopes.within("block", members);
};

const DECLARERS = new Map<string, Declarer>(
  Object.entries({
    class_definition: typeDeclaration("class"),
    extension_type_declaration: typeDeclaration("class"),
    mixin_declaration: typeDeclaration("trait"),
    enum_declaration: typeDeclaration("enum"),
    extension_declaration: extension,
    static_final_declaration_list: variables,
    initialized_identifier_list: variables,
    identifier_list: variables,
    enum_constant(written, walk) {
      const { node } = written;
      declare(written, node.field("name"), "constant", walk, (definition) => {
        definition.value = walk.make.instance(walk.ownType);
        const given = (node.child("argument_part") ?? node).child("arguments");
        walk.call(walk.member(walk.ownType, node.childrenOf("identifier")[1]), given?.children);
      });
    },
    type_alias(written, walk) {
      const { node } = written;
      const types = typesIn(node);
      const isOldForm = !node.has("=");
      const name = isOldForm ? types.at(-1) : node.child("type_identifier");
      declare(written, name, "type", walk, (definition) => {
        definition.typeParameters = typeParameters(node, walk);
        if (!isOldForm) definition.value = walk.visit(types.findLast((type) => type !== name));
        else
          definition.value = walk.function(node, (it) => {
            it.returns = walk.visit(types.at(-2));
            parameters(node.child("formal_parameter_list"), walk);
          });
      });
    },
  } satisfies Record<string, Declarer>),
);

const FOLLOWS_SIGNATURE = words("initializers redirection function_body");

/** Declares what a file or a type's body holds. */
export function declarations(body: SyntaxNode | undefined, walk: Walker): void {
  const nodes = body?.children.flatMap((node) => (WRAPPERS.has(node.type) ? node.children : node)) ?? [];
  let lead: SyntaxNode[] = [];
  for (const [at, node] of nodes.entries()) {
    const declarer = node.type.endsWith("_signature") ? functionDeclaration : DECLARERS.get(node.type);
    if (declarer) {
      const rest = FOLLOWS_SIGNATURE.has(nodes[at + 1]?.type ?? "") ? nodes.slice(at + 1, at + 3) : [];
      declarer({ node, lead, rest: rest.filter(({ type }) => FOLLOWS_SIGNATURE.has(type)) }, walk);
    } else if (node.type === "ERROR") declarations(node, walk);
    else if (
      !FOLLOWS_SIGNATURE.has(node.type) &&
      !/directive$|^import_or|^library_|^script_/.test(node.type)
    ) {
      lead.push(node);
      continue;
    }
    lead = [];
  }
}

/** `super(...)`, `this.named(...)` and `field = value` before a constructor's body. */
const initializer: Rule = (node, walk) => {
  const given = node.child("arguments");
  if (!given) return walk.visitChildren(node);
  const name = node.child("identifier");
  const type = node.child("super") ? walk.super : walk.ownType;
  walk.call(name ? walk.member(type, name) : UNKNOWN, given.children);
};

export const declarationRules: Rules = {
  initializer_list_entry: initializer,
  redirection: initializer,
  field_initializer(node, walk) {
    const name = node.child("identifier");
    walk.member(walk.self, name);
    walk.visit(name && after(name));
  },
  annotation(node, walk) {
    const name = dotted(namesIn(node.first), walk);
    const given = node.child("arguments");
    return given ? walk.call(name, given.children) : name;
  },
  lambda_expression(node, walk) {
    const [signature, ...rest] = node.children;
    if (signature) functionDeclaration({ node: signature, lead: [], rest }, walk);
  },
};

function namesIn(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.first ? node.children.flatMap(namesIn) : node ? [node] : [];
}
