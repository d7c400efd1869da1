/** `Route` and FOSRest's verbs on classes and methods, as attributes or in doc comments. */

import { addTo } from "../../../../base/groups.ts";
import type { Site } from "../../../../link/bind/index.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { METHODS, methodsIn, namesOf, orElse } from "../../names.ts";
import { pathsOf } from "../../path-texts.ts";

export interface Marking {
  line: number;
  /** One for each locale. */
  paths: string[];
  methods: string[];
  name: string;
}

const LIBRARIES = /^(Symfony\\Component\\Routing|FOS\\RestBundle|Sensio\\)/;
const IN_COMMENT = /^[ \t/*]{1,40}@(?:(?:Rest|FOS\w*|Annotations|Sensio|Extra|Config\w*)\\)?(\w+)\(/;
const MAX_LINES = 30;

export function attributeMarkings(flow: Flow, site: Site): Marking[] {
  const attributes = flow.decoratorsOf(site).flatMap((it) => flow.callAt(it) ?? []);
  return attributes.flatMap((call) => {
    const kind =
      namesOf(flow, call.callee)
        .find((name) => LIBRARIES.test(name))
        ?.split(/[:.]/)
        .at(-1) ?? "";
    return kind === "Route" || METHODS.includes(kind.toUpperCase())
      ? markingOf(flow, call, kind.toUpperCase())
      : [];
  });
}

function markingOf(flow: Flow, call: Call, verb: string): Marking {
  const keyword = (name: string) => flow.code(call.file).entry(call.items, name);
  const path = keyword("path") ?? call.positional[0];
  const localized = flow.objectAt(path)?.map(({ value }) => value);
  return {
    line: call.line,
    paths: path ? (localized ?? [path]).flatMap((it) => orElse(pathsOf(flow, it), [HOLE])) : [""],
    methods: METHODS.includes(verb) ? [verb] : methodsIn(flow, keyword("methods")),
    name: textOf(flow, keyword("name") ?? call.positional[1]) ?? "",
  };
}

/** By the declaration that each stands above. The facts hold no comments, so these come from the text. */
export function commentMarkings(flow: Flow, file: IndexedFile, text: string): Map<number, Marking[]> {
  const markings = new Map<number, Marking[]>();
  const declarations = flow.snapshot.declarations(file);
  const lines = text.split("\n");
  const methodsApart = new Map<number, string[]>();
  const hasVerbs = text.includes("FOS\\RestBundle");
  let declaration = 0;
  for (const [at, line] of lines.entries()) {
    const [start, name = ""] = IN_COMMENT.exec(line) ?? [];
    const verb = hasVerbs ? METHODS.find((it) => it === name.toUpperCase()) : undefined;
    if (!start || !line.includes("*") || (name !== "Route" && name !== "Method" && !verb)) continue;
    while ((declarations[declaration]?.line ?? lines.length) <= at) declaration++;
    const inside = argumentsIn(
      lines
        .slice(at, at + MAX_LINES)
        .join("\n")
        .slice(start.length),
    );
    const methods = (given = "") => METHODS.filter((it) => given.toUpperCase().includes(`"${it}"`));
    if (name === "Method") {
      methodsApart.set(declaration, methods(inside));
      continue;
    }
    const keyword = (key: string) =>
      new RegExp(`(?:^|,) ?${key} ?= ?("[^"]*"|\\{[^{}]*\\})`).exec(inside)?.[1];
    const path = /^ ?("[^"]*"|\{[^{}]*\})/.exec(inside)?.[1] ?? keyword("path") ?? keyword("value") ?? '""';
    const quoted = path.split('"').filter((_, index) => index % 2 === 1);
    addTo(markings, declaration, {
      line: at + 1,
      paths: path.startsWith("{")
        ? orElse(
            quoted.filter((it) => it.startsWith("/")),
            [HOLE],
          )
        : quoted,
      methods: verb ? [verb] : methods(keyword("methods")),
      name: keyword("name")?.slice(1, -1) ?? "",
    });
  }
  for (const [at, methods] of methodsApart)
    for (const marking of markings.get(at) ?? []) marking.methods = methods;
  return markings;
}

/** Up to the bracket that closes an annotation, on one line and without the comment's stars. */
function argumentsIn(text: string): string {
  let isQuoted = false;
  let end = 0;
  for (; end < text.length && (isQuoted || text[end] !== ")"); end++)
    if (text[end] === '"') isQuoted = !isQuoted;
  const lines = text.slice(0, end).split("\n");
  return lines
    .map((line) => line.trim().replace(/^\*/, ""))
    .join(" ")
    .replace(/\s+/g, " ");
}
