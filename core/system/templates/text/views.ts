// Views that name their template by convention, or by what they return: Django's classes and Spring's controllers.

import { folderOf, nameOf } from "../../../base/folders.ts";
import { groupBy } from "../../../base/groups.ts";
import { usedBy } from "../../../extract/code.ts";
import { isType } from "../../../extract/facts.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import { fieldValues, hierarchyOf } from "../../../link/flow/classes.ts";
import type { Entry } from "../../../link/flow/file-values.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { entriesOf } from "../../../link/flow/maps.ts";
import { chainOf } from "../../../link/flow/references.ts";
import { textOf, textsOf } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { methodOf, typesOf } from "../../reading/handlers.ts";
import { filesMentioning, type Reading, type Render } from "./renders.ts";
import { type Variables, variablesOf } from "./values.ts";

/** What each of Django's generic views puts after its model's name. */
const SUFFIXES: Record<string, string> = {
  ListView: "_list",
  DetailView: "_detail",
  CreateView: "_form",
  UpdateView: "_form",
  DeleteView: "_confirm_delete",
  FilterView: "_filter",
  ArchiveIndexView: "_archive",
  YearArchiveView: "_archive_year",
  MonthArchiveView: "_archive_month",
  DayArchiveView: "_archive_day",
  DateDetailView: "_detail",
};

/** The templates of Django's own views of accounts, in the folder `registration`. */
const ACCOUNT_PAGES: Record<string, string> = {
  LoginView: "login",
  LogoutView: "logged_out",
  PasswordChangeView: "password_change_form",
  PasswordChangeDoneView: "password_change_done",
  PasswordResetView: "password_reset_form",
  PasswordResetDoneView: "password_reset_done",
  PasswordResetConfirmView: "password_reset_confirm",
  PasswordResetCompleteView: "password_reset_complete",
};

function classesIn({ snapshot }: Flow, file: IndexedFile): Site[] {
  return snapshot
    .declarations(file)
    .flatMap(({ kind }, declaration) => (isType(kind) ? { file, declaration } : []));
}

/** The suffix of the generic view that a class is built on. */
function suffixOf(flow: Flow, view: Site): string | undefined {
  const bases = hierarchyOf(flow, view).flatMap((type) =>
    flow.writtenBasesOf(type).map((it) => flow.nameAt(it)),
  );
  return SUFFIXES[bases.find((name) => Object.hasOwn(SUFFIXES, name)) ?? ""];
}

function modelOf(flow: Flow, view: Site): Origin | undefined {
  const [queryset] = fieldValues(flow, view, "queryset");
  return (
    fieldValues(flow, view, "model")[0] ??
    (queryset && chainOf(flow.code(queryset.file), queryset.expr).at(-1))
  );
}

/** The templates of generic views that name none: `shop/book_list.html`. */
export function djangoDefaults(reading: Reading): Render[] {
  const { flow, names } = reading;
  // A view may be built on the project's own base, which is known by its ending too.
  const views = filesMentioning(reading, Object.keys(SUFFIXES)).flatMap((file) => classesIn(flow, file));
  const bases = views
    .filter((it) => suffixOf(flow, it))
    .map((it) => flow.snapshot.declarationAt(it)?.name ?? "");
  const files = new Set([...views.map(({ file }) => file), ...filesMentioning(reading, bases)]);
  return [...files]
    .flatMap((file) => classesIn(flow, file))
    .flatMap((view) => {
      const suffix = suffixOf(flow, view);
      const model = suffix && modelOf(flow, view);
      const [type] = model ? typesOf(flow, model) : [];
      if (!type || fieldValues(flow, view, "template_name").length > 0) return [];
      const app = nameOf(folderOf(type.file.path).replace(/\/models(?:\/[^/]+)?$/, ""));
      const ending = textOf(flow, fieldValues(flow, view, "template_name_suffix")[0]) ?? suffix;
      const name = `${app}/${flow.snapshot.declarationAt(type)?.name.toLowerCase()}${ending}.html`;
      const { file, declaration: owner } = view;
      const line = flow.snapshot.declarationAt(view)?.line ?? 1;
      const chooser = methodOf(flow, view, "get_template_names");
      const isOwnChoice = chooser && !chooser.file.path.includes("django/views/");
      return names.meant(name, file).map((to) => {
        return { file, line, owner, to: isOwnChoice ? { ...to, reason: "fallback" } : to };
      });
    });
}

/** Where such a view is mounted or extended, and is given no other template. */
export function accountDefaults(reading: Reading): Render[] {
  const { flow, names } = reading;
  return filesMentioning(reading, Object.keys(ACCOUNT_PAGES)).flatMap((file) => {
    const rendered = (view: Origin | undefined, line: number, owner: number) => {
      const name = view && typesOf(flow, view).length === 0 ? flow.nameAt(view) : "";
      const page = Object.hasOwn(ACCOUNT_PAGES, name) && `registration/${ACCOUNT_PAGES[name]}.html`;
      return (page ? names.meant(page, file) : []).map((to) => ({ file, line, owner, to }));
    };
    const mounted = flow
      .code(file)
      .callsNamed("as_view")
      .filter((call) => !flow.option(call, "template_name"));
    const extended = classesIn(flow, file).filter(
      (view) => fieldValues(flow, view, "template_name").length === 0,
    );
    return [
      ...mounted.flatMap(({ receiver, line, owner }) => rendered(receiver, line, owner)),
      ...extended.flatMap((view) =>
        flow
          .writtenBasesOf(view)
          .flatMap((base) => rendered(base, flow.snapshot.declarationAt(view)?.line ?? 1, view.declaration)),
      ),
    ];
  });
}

/** What a class that names a template gives it, if it is one of Django's views. */
export function viewVariables(flow: Flow, view: Site): Variables {
  const maker = methodOf(flow, view, "get_context_data");
  const returns = maker && flow.functionAt(flow.valueOf(maker))?.returns;
  const variables = variablesOf(maker && returns ? entriesOf(flow, { file: maker.file, expr: returns }) : []);
  const self = flow
    .code(view.file)
    .values()
    .find((it) => flow.siteAt(it)?.declaration === view.declaration);
  if (self) variables.set("view", [self]);
  const model = modelOf(flow, view);
  if (!model) return variables;
  const isList = /^_(list|filter|archive)/.test(suffixOf(flow, view) ?? "");
  const own = textOf(flow, fieldValues(flow, view, "context_object_name")[0]);
  const lowered = flow.nameAt(model).toLowerCase();
  for (const name of isList
    ? ["object_list", "page_obj", own ?? `${lowered}_list`]
    : ["object", own ?? lowered])
    if (!variables.has(name)) variables.set(name, [{ ...model, isList }]);
  return variables;
}

const RESULT = /\breturn\b|\bfun .{0,300}\) ?(?:: ?String\?? ?)?=/;
/** A string that is the whole result, or one of its alternatives. */
const RETURNED_TEXT =
  /(?:return|[?:]|->|else|\)|String =|\) =) ?"([\w/.-]{1,200})(?: ?::[^"]{0,200})?"(?! ?[.+])/g;

/** The view names that the methods of Spring's controllers return. */
export async function springViews(reading: Reading): Promise<Render[]> {
  const { flow, names } = reading;
  const { snapshot } = flow;
  const marksOf = (site: Site) => flow.decoratorsOf(site).map((it) => flow.calledNameAt(it));
  const renders: Render[] = [];
  for (const file of filesMentioning(reading, ["Controller", "ControllerAdvice"])) {
    const lines = (await snapshot.lines(file)) ?? [];
    const { facts } = flow.code(file);
    const references = groupBy(facts.references, ({ line }) => line);
    for (const controller of classesIn(flow, file)) {
      const marks = marksOf(controller);
      if (!marks.some((it) => /^Controller(Advice)?$/.test(it)) || marks.includes("ResponseBody")) continue;
      for (const method of flow.membersOf(controller)) {
        const own = marksOf(method);
        const { start = 0, end = 0, kind } = snapshot.declarationAt(method) ?? {};
        const isMapped = own.some((it) => /Mapping$|^ExceptionHandler$/.test(it));
        if (
          kind !== "method" ||
          own.includes("ResponseBody") ||
          (!isMapped && own.includes("ModelAttribute"))
        )
          continue;
        const variables = () => modelVariables(flow, controller, method);
        for (let line = start; line <= end; line++) {
          const text = lines[line - 1]?.slice(0, 400) ?? "";
          if (!RESULT.test(text) || /^\s*(?:\/\/|\*)/.test(text)) continue;
          const constants = (references.get(line) ?? []).flatMap((reference) => {
            const value = { file, expr: usedBy(facts, reference) };
            const name = flow.nameAt(value);
            const isResult =
              /^\w+$/.test(name) &&
              new RegExp(`(?:return|[?:=.]) ?${name} ?(?:[;:}]|$)`).test(text.trimEnd());
            return isResult ? textsOf(flow, value) : [];
          });
          const written = Array.from(text.matchAll(RETURNED_TEXT), (found) => found[1] ?? "");
          for (const name of [...written, ...constants, ...returnedVariable(flow, method, text)]) {
            for (const meant of names.meant(name, file)) {
              const to = isMapped || name.includes("/") ? meant : { ...meant, reason: "name-only" };
              renders.push({ file, line, owner: method.declaration, to, variables });
            }
          }
        }
      }
    }
  }
  return renders;
}

/** For `return view;` and `return PREFIX + "list";`, what the method may return that its text does not spell. */
function returnedVariable(flow: Flow, method: Site, text: string): string[] {
  if (!/\breturn (?:[a-z]\w*;|[^;]*\+)/.test(text) || /redirect:|forward:/.test(text)) return [];
  const expr = flow.functionAt(flow.valueOf(method))?.returns ?? 0;
  const results = flow.origins({ file: method.file, expr });
  const isJoined = text.includes("+");
  return results.flatMap((it) => {
    const pieces = flow.literalAt(it)?.split("{}") ?? [];
    return !isJoined || (pieces.length > 1 && pieces.every((piece) => text.includes(piece)))
      ? textsOf(flow, it)
      : [];
  });
}

/** What a controller's method adds to its model, with its parameters and the controller's `@ModelAttribute` methods. */
export function modelVariables(flow: Flow, controller: Site, method: Site): Variables {
  const { file } = method;
  const byType = (value: Origin): Entry[] =>
    typesOf(flow, value).map((type) => {
      const name = flow.snapshot.declarationAt(type)?.name ?? "";
      return { name: name.charAt(0).toLowerCase() + name.slice(1), value };
    });
  const added = flow
    .code(file)
    .callsIn(method.declaration)
    .flatMap(({ name: called, positional: [key, value] }) => {
      if (!key || !/^(addAttribute|addObject|put|setVariable)$/.test(called)) return [];
      return value ? { name: textOf(flow, key) ?? "", value } : byType(key);
    });
  const parameters = flow.functionAt(flow.valueOf(method))?.parameters ?? [];
  const shared = flow.membersOf(controller).flatMap((member) => {
    const mark = flow.decoratorsOf(member).find((it) => flow.calledNameAt(it) === "ModelAttribute");
    const expr = mark && flow.functionAt(flow.valueOf(member))?.returns;
    const name = textOf(flow, flow.callAt(mark)?.positional[0]);
    return expr === undefined ? [] : name ? { name, value: { file, expr } } : byType({ file, expr });
  });
  return variablesOf([
    ...added,
    ...parameters.flatMap(({ type }) => byType({ file, expr: type })),
    ...shared,
  ]);
}
