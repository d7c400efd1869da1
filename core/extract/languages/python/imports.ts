import type { SyntaxNode } from "../../syntax/node.ts";
import type { Rules } from "../../walk/walker.ts";

const dotted = (node: SyntaxNode | undefined) => node?.text.replace(/[\s\\]/g, "") ?? "";

export const importRules: Rules = {
  import_statement(node, walk) {
    for (const item of node.children) {
      const specifier = dotted(item.field("name") ?? item);
      const module = walk.import(specifier, item.line);
      const alias = item.field("alias")?.text;
      const [first = specifier] = specifier.split(".");
      if (alias || first === specifier) walk.alias(alias ?? first, module);
      else walk.alias(first, walk.import(first, item.line, { kind: "implied" }));
    }
  },

  import_from_statement(node, walk) {
    const module = walk.import(dotted(node.field("module_name")), node.line);
    if (node.child("wildcard_import")) {
      walk.open(module);
      walk.forward(module);
    }
    for (const item of node.fields("name")) {
      const name = dotted(item.field("name") ?? item);
      const value = walk.naming("import", item.field("name") ?? item, walk.take(module, name));
      walk.alias(item.field("alias")?.text ?? name, walk.naming("import", item.field("alias"), value));
    }
  },

  future_import_statement() {},
};
