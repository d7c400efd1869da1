// What a view's tags and directives render and call.
import { nameOf as fileNameOf } from "../../../base/folders.ts";
import { lineFinder } from "../../../base/lines.ts";
import { TOP_LEVEL } from "../../../extract/code.ts";
import { RazorLifter, type Tag } from "../../../extract/languages/templates/razor/lifter.ts";
import type { Site } from "../../../link/bind/index.ts";
import { hierarchyOf } from "../../../link/flow/classes.ts";
import { textsOf } from "../../../link/flow/strings.ts";
import { filesAbove } from "../../../link/resolvers/razor.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { partsOf } from "../../http/frameworks/aspnet/projects.ts";
import { handlersOf, isPage, modelOf } from "../../http/frameworks/aspnet/razor-pages.ts";
import { declaredHandler, fileHandler, methodOf } from "../../reading/handlers.ts";
import type { Connection } from "../../wiring/types.ts";
import { invokes, type Project } from "./calls.ts";
import type { TagHelpers } from "./classes.ts";

const LAYOUT = /(?<![\w.])Layout ?=(?![=>])([^;]{0,400});/g;
/** No `_ViewStart` runs before a partial view. */
const PARTIAL = /\/_[^/]*$|Partial\.cshtml$|\/(?:Components|EditorTemplates|DisplayTemplates)\//;

export function connectionsIn(
  project: Project,
  helpers: TagHelpers,
  file: IndexedFile,
  text: string,
): Connection[] {
  const { flow, views, components } = project;
  const { tags, code } = new RazorLifter(text, false);
  const [lineOfTag, lineOfCode] = [lineFinder(text), lineFinder(code)];
  const at = (line: number) => ({ file, line, owner: TOP_LEVEL });
  const found: Connection[] = [];

  const layouts = [...code.matchAll(LAYOUT)];
  for (const { 1: value = "", index } of layouts) {
    const names = Array.from(value.matchAll(/(?<![[(=] ?)"([\w~/.-]+)"/g), ([, name = ""]) => name);
    found.push(...names.flatMap((name) => views.renders(at(lineOfCode(index)), name)));
  }
  // The nearest `_ViewStart` has the last word, unless the view has one itself.
  const isStart = fileNameOf(file.path) === "_ViewStart.cshtml";
  const [start] =
    layouts.length === 0 && (isStart || !PARTIAL.test(file.path))
      ? filesAbove(flow.snapshot, file, "_ViewStart.cshtml")
      : [];
  if (start)
    found.push({ ...at(1), file: file.path, to: fileHandler(start), relation: "renders", basis: "proven" });

  for (const tag of tags) {
    const place = at(lineOfTag(tag.offset));
    if (tag.name === "partial")
      found.push(...partialNames(project, place, tag).flatMap((name) => views.renders(place, name)));
    if (tag.name.startsWith("vc:"))
      found.push(...invokes(project, place, components.named(file, tag.name.slice(3))));
    for (const { type, needsParent } of helpers.on(tag)) {
      if (type.file.repo !== file.repo || !helpers.isAddedTo(file, type)) continue;
      const link = (to: Site, relation: Connection["relation"]): Connection => ({
        ...{ ...place, file: file.path, relation, to: declaredHandler(flow, to) },
        ...(needsParent ? { basis: "possible", reason: "name-only" } : { basis: "proven" }),
      });
      found.push(
        link(methodOf(flow, type, "ProcessAsync") ?? methodOf(flow, type, "Process") ?? type, "calls"),
      );
      found.push(...helpers.propertiesSetBy(tag, type).map((property) => link(property, "references")));
    }
  }
  return isPage(text) ? [...found, ...fromHandlers(project, file, text)] : found;
}

function partialNames(
  { flow }: Project,
  { file, line }: { file: IndexedFile; line: number },
  tag: Tag,
): string[] {
  return ["name", "fallback-name"].flatMap((attribute) => {
    const value = tag.attributes.get(attribute) ?? "";
    if (!value.startsWith("@")) return value;
    const literals = Array.from(value.matchAll(/[?:] ?"([\w~/.-]+)"/g), ([, name = ""]) => name);
    const constants = flow.binder
      .references(file, TOP_LEVEL)
      .filter((it) => it.line === line && value.endsWith(`.${flow.nameAt({ file, expr: it.target })}`));
    return [...literals, ...constants.flatMap(({ target }) => textsOf(flow, { file, expr: target }))];
  });
}

/** A page is rendered by `Page()`, and after a handler that returns nothing. */
function fromHandlers({ flow }: Project, page: IndexedFile, text: string): Connection[] {
  const model = modelOf(flow, page, text);
  const calls = (model ? hierarchyOf(flow, model).flatMap((type) => partsOf(flow, type)) : []).flatMap(
    (type) =>
      flow
        .membersOf(type)
        .flatMap(({ file, declaration }) => flow.code(file).callsIn(declaration))
        .filter(({ name, receiver }) => name === "Page" && (!receiver || flow.isSelf(receiver))),
  );
  const silent = handlersOf(flow, model).flatMap(({ site }) => {
    const { file, declaration: owner } = site;
    const result = { file, expr: flow.functionAt(flow.valueOf(site))?.returns ?? 0 };
    const isVoid =
      /^(?:Task|ValueTask|)$/.test(flow.nameAt(result)) && flow.typeArgumentsAt(result).length === 0;
    return isVoid ? { file, owner, line: flow.snapshot.declarationAt(site)?.line ?? 1 } : [];
  });
  return [...calls, ...silent].map(({ file, line, owner }) => {
    return { file: file.path, line, owner, to: fileHandler(page), relation: "renders", basis: "proven" };
  });
}
