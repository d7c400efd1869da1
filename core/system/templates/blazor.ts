import { TOP_LEVEL, usedBy } from "../../extract/code.ts";
import { TERMS } from "../../extract/terms.ts";
import type { Site } from "../../link/bind/index.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { classNameOf, markupPathOf } from "../../link/resolvers/razor.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import { declaredHandler, fileHandler } from "../reading/handlers.ts";
import type { Connection, WiringReader } from "../wiring/types.ts";
import { importsOf } from "./aspnet/imports.ts";

const LIFECYCLE = ["OnInitialized", "OnParametersSet", "OnAfterRender", "Dispose", "SetParameters"]
  .flatMap((name) => [name, `${name}Async`])
  .concat("ShouldRender");

/** A component has no declaration that the binder could link to, so its tags and its name as a type lead to its file. */
export const blazor: WiringReader = {
  name: "blazor",
  filters: [{ languages: ["razor"], path: /\.razor$/ }],

  read(components, flow) {
    const names = new Set(components.map(classNameOf));
    const users = filesWithAny(flow.snapshot, "structure", [...names].map(TERMS.mention));
    return {
      connections: [
        ...users.flatMap((file) =>
          /^(?:csharp|cshtml|razor)$/.test(file.language) ? usesIn(flow, file, names) : [],
        ),
        ...components.flatMap((file) => [...lifecycleOf(flow, file), ...importsOf(flow.snapshot, file)]),
      ],
    };
  },
};

function usesIn(flow: Flow, file: IndexedFile, names: ReadonlySet<string>): Connection[] {
  const { facts } = flow.code(file);
  const qualifiers = new Set(
    facts.references.map((it) => flow.memberAt({ file, expr: usedBy(facts, it) })?.holder.expr),
  );
  return facts.references.flatMap((reference) => {
    const { line, owner } = reference;
    const expr = usedBy(facts, reference);
    const name = flow.nameAt({ file, expr });
    if (!names.has(name)) return [];
    const found = flow.binder.evaluate(file, expr).flatMap((value) => {
      if (value.kind === "module") return value.files.length === 1 ? value.files : [];
      if (value.kind !== "type") return [];
      return flow.snapshot.fileAt(markupPathOf(value.site.file, name)) ?? [];
    });
    const components = [...new Set(found)].filter(
      (it) => it.language === "razor" && classNameOf(it) === name,
    );
    const isTag = reference.relation === "calls";
    const relation =
      isTag || reference.relation === "extends" || (!qualifiers.has(expr) && isShown(flow, file, line))
        ? "renders"
        : "references";
    return components
      .filter((component) => isTag || (component !== file && `${component.path}.cs` !== file.path))
      .map(
        (component): Connection => ({
          ...{ file: file.path, line, owner, relation, to: fileHandler(component) },
          ...(components.length > 1 ? { basis: "possible", reason: "ambiguous" } : { basis: "proven" }),
        }),
      );
  });
}

/** Whether a type is given to what shows it: a dialog service, a test, the host, or a parameter such as `DefaultLayout`. */
function isShown(flow: Flow, file: IndexedFile, line: number): boolean {
  const calls = flow.code(file).callsOn(line);
  const isInTag =
    file.language === "cshtml"
      ? calls.length === 0
      : calls.some(({ name }) => /(?:Route|Layout)View$/.test(name));
  return isInTag || calls.some(({ name }) => /^(?:Show|Render|Open|MapRazorComponents$)/.test(name));
}

/** Rendering a component runs these methods, wherever it has them from. */
function lifecycleOf(flow: Flow, file: IndexedFile): Connection[] {
  return LIFECYCLE.flatMap((name): Site[] => flow.binder.templateMember(file, name)).map((method) => ({
    file: file.path,
    line: method.file === file ? (flow.snapshot.declarationAt(method)?.line ?? 1) : 1,
    owner: TOP_LEVEL,
    to: declaredHandler(flow, method),
    relation: "calls",
    basis: "proven",
  }));
}
