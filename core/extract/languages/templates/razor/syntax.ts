// What Razor's directives and attributes mean, as far as a file alone can tell.

interface Directive {
  /** The C# around its argument. Without `after`, it holds no code. */
  before?: string;
  after?: string;
  /** In a component the word is an ordinary name. */
  isOfViews?: true;
}

export const DIRECTIVES = new Map<string, Directive>([
  ["using", { before: "using  ", after: ";" }],
  ["namespace", { before: "namespace  ", after: ";" }],
  ["inject", { before: "class _{", after: ";}" }],
  ["inherits", { before: "class _:", after: "{}" }],
  ["implements", { before: "class _:", after: "{}" }],
  ["attribute", { after: "class _{}" }],
  ["layout", { before: "_^=", after: ";" }],
  ["model", { after: " Model;", isOfViews: true }],
  ["section", { isOfViews: true }],
  ..."page typeparam rendermode preservewhitespace addTagHelper removeTagHelper tagHelperPrefix"
    .split(" ")
    .map((word): [string, Directive] => [word, {}]),
]);

/** An attribute's value is markup, an expression, a path from the view's model, or the name of a new variable. */
export type Value = "text" | "code" | "model" | "variable";

const PATH = /^[A-Za-z_][\w.[\]?!]*$/;
const LAMBDA = /^@?(?:async )?(?:\w+|\([\w ,]*\)) ?=>/;
/** A call, a negation or a comparison. */
const COMPOUND =
  /^(?:await |new |[!(]{1,4})?[A-Za-z_][\w.?]*(?:[(<[]| (?:[=!<>]=|&&|\|\||\?\??|is|[<>]) )|^![A-Za-z_]/;
const TEXT_PARAMETER =
  /(?:Title|Label|Text|Name|Class|Style|Placeholder|Header|Heading|Caption|Description|Message|Href|Url|Link|Src|Icon|Policy|Roles|Format|Tooltip|Target|Property|Field|Key|Tag|Pattern|Mask|Width|Height)$|^Id$/;
const KEYWORD =
  /^(?:bool|byte|char|decimal|double|float|int|long|short|object|string|uint|ulong|checked|default|fixed|new|static|switch|in|out|base|public|private|event|class)\b/;

export function valueKind(
  tag: string,
  attribute: string,
  value: string,
  inComponent: boolean,
  isOfComponent: boolean,
): Value {
  if (value.trim() === "") return "text";
  if (!inComponent) {
    const isModelPath =
      /^asp-(?:validation-)?for$/.test(attribute) || (tag === "partial" && attribute === "for");
    if (isModelPath && PATH.test(value)) return /^Model\b/.test(value) ? "code" : "model";
    const isCode =
      /^(?:asp-items|asp-all-route-data|model|view-data|param-\w+)$/.test(attribute) ||
      (tag === "component" && attribute === "type");
    return isCode && !value.startsWith("@") && (COMPOUND.test(value) || /^\w+\.\w/.test(value))
      ? "code"
      : "text";
  }
  const isDirective = attribute.startsWith("@");
  if (!isDirective && !(isOfComponent && /^[A-Z]/.test(attribute))) return "text";
  if (LAMBDA.test(value)) return "code";
  if (value.startsWith("@") || /^@formname$|:(?:event|format)$/.test(attribute)) return "text";
  if (isDirective) return "code";
  if (attribute === "Context") return /^\w+$/.test(value) ? "variable" : "text";
  // A parameter takes code unless its type is `string`. That is declared elsewhere, so its name must do.
  if (TEXT_PARAMETER.test(attribute) || (KEYWORD.test(value) && !value.startsWith("new "))) return "text";
  const isType = /^T(?:[A-Z]|$)/.test(attribute);
  return (isType ? /^[\w.]+$/.test(value) : PATH.test(value) || COMPOUND.test(value)) ? "code" : "text";
}
