// The elements that make a browser send a request, and the method of each.

import { HOLE } from "../../../../link/flow/strings.ts";
import { ANY, METHODS, orElse } from "../../names.ts";
import type { Element, Markup, Span } from "./markup.ts";
import { scriptUses } from "./scripts.ts";
import type { Parts, Use } from "./types.ts";

/** Also a component such as Blade's `<x-form>`. */
const FORM = /^\/?(?:x-[\w.-]{0,60})?form$/;
const HTMX = /^(?:data-)?hx-(get|post|put|patch|delete)$/;
const THYMELEAF = /^(?:th:|data-th-)/;
/** Their `href` is no page. */
const NO_LINK = /^(?:link|base|use|image)$/;
const FRAME = /^(?:iframe|turbo-frame)$/;
const HELPER = /^asp-(action|controller|area|page|page-handler|route)$/;
const OVERRIDE = /^(?:(?:method|method_field) ?\(|hidden_field_tag[ (][:"']_method["']?,) ?[:"']?(\w*)/;
const WRITES = ["POST", "PUT", "PATCH", "DELETE"];

interface Form {
  element: Element;
  /** The values of its fields `_method`, each with its offset. */
  overrides: { method: string; at: number }[];
  /** Its own request, and those of its buttons that keep its method. */
  uses: Use[];
}

export function usesIn(markup: Markup): Use[] {
  const uses: Use[] = [];
  let form: Form | undefined;
  const close = (end: number) => {
    const methods = form ? methodsOfForm(markup, form, end) : [];
    for (const use of form?.uses ?? []) uses.push({ ...use, methods });
    form = undefined;
  };
  for (const element of markup.elements()) {
    const { name, body, start } = element;
    if (body) for (const use of scriptUses(markup, body)) uses.push(use);
    if (FORM.test(name)) close(start);
    if (name.startsWith("/") || NO_LINK.test(name)) continue;
    const sent = element.attributes.flatMap((attribute) => {
      const method = HTMX.exec(attribute.name)?.[1]?.toUpperCase();
      return method ? { ...targetOf(markup, element, attribute.name), methods: [method] } : [];
    });
    for (const use of sent) uses.push({ line: markup.lineAt(start), urls: [], ...use });
    const method = (...names: string[]) => methodOf(markup, element, names);

    if (FORM.test(name)) {
      // Without an action or a method, a form is usually sent by a script.
      const own = targetOf(markup, element, "action");
      const isSent = own ?? (sent.length === 0 && method("method"));
      const use = { line: markup.lineAt(start), urls: [], methods: [], ...own };
      form = { element, overrides: [], uses: isSent ? [use] : [] };
    } else if (name === "input" && markup.textOf(element, "name") === "_method")
      form?.overrides.push({ method: method("value") ?? ANY, at: start });
    else if (name === "button" || name === "input") {
      const target = targetOf(markup, element, "formaction");
      const own = method("formmethod");
      if (target && (own || !form)) uses.push({ ...target, methods: own ? [own] : WRITES });
      else if (target) form?.uses.push({ ...target, methods: [] });
    } else {
      const target = targetOf(markup, element, FRAME.test(name) ? "src" : "href");
      const methods = [method("data-turbo-method", "data-method") ?? "GET"];
      if (target && (target.helpers || target.urls.length > 0)) uses.push({ ...target, methods });
    }
  }
  close(markup.covered.length);
  return [...uses, ...scriptBlocks(markup).flatMap((body) => scriptUses(markup, body))];
}

/** Rails writes a script's tags with `javascript_tag do`. */
function scriptBlocks({ holes }: Markup): Span[] {
  let start: number | undefined;
  return holes.flatMap((hole) => {
    if (hole.code.startsWith("javascript_tag") && hole.code.endsWith(" do")) start = hole.end;
    if (start === undefined || hole.code !== "end") return [];
    const body = { start, end: hole.start };
    start = undefined;
    return body;
  });
}

/** Thymeleaf's attribute replaces the plain one, which is only there for a preview. */
function attributesNamed({ attributes }: Element, name: string): Element["attributes"] {
  return orElse(
    attributes.filter((it) => it.name !== name && it.name.replace(THYMELEAF, "") === name),
    attributes.filter((it) => it.name === name),
  );
}

function targetOf(markup: Markup, element: Element, name: string): Omit<Use, "methods"> | undefined {
  const given = attributesNamed(element, name);
  if (given[0]) {
    const urls = given.flatMap((it) => (it.name === name ? markup.partsOf(it) : thymeleafUrls(markup, it)));
    return { line: markup.lineAt(given[0].start), urls: urls.filter((parts) => parts.length > 0) };
  }
  const helpers = element.attributes.flatMap((it): [string, string][] => {
    const key = HELPER.exec(it.name)?.[1];
    if (!key) return [];
    const [hole] = markup.holesIn(it);
    const text = hole
      ? /^\(?nameof\((?:\w+\.)*(\w+)\)/.exec(hole.code)?.[1]
      : markup.textOf(element, it.name);
    return [[key, text ?? HOLE]];
  });
  if (helpers.length === 0) return undefined;
  return { line: markup.lineAt(element.start), urls: [], helpers: Object.fromEntries(helpers) };
}

/** `@{/bills/{id}(id=${bill.id})}`, `@{'/bills/' + ${id}}` and `@{|/bills/${id}|}`. */
function thymeleafUrls({ covered }: Markup, { start, end }: Span): Parts[] {
  const flat = covered.slice(start, end).replace(/(?:__)?(?:[$*#]|(?<!@))\{[^{}]{0,400}\}(?:__)?/g, "\0");
  const links = Array.from(
    flat.matchAll(/@\{~?([^(}]{0,400})(?:\([^}]{0,400})?\}( ?\+)?/g),
    ([, path = "", more]) => [path.replace(/['|+\s]/g, "").replaceAll("\0", HOLE) + (more ? HOLE : "")],
  );
  return orElse(links, [[HOLE]]);
}

function methodOf(markup: Markup, element: Element, names: string[]): string | undefined {
  const [given] = names.flatMap((name) => attributesNamed(element, name));
  const text = given && markup.covered.slice(given.start, given.end).trim().toUpperCase();
  return text ? (METHODS.find((it) => it === text) ?? ANY) : undefined;
}

/** A browser sends only GET and POST, so frameworks take any other method from the field `_method`. */
function methodsOfForm(markup: Markup, { element, overrides, uses }: Form, end: number): string[] {
  const isPosted = element.name !== "form" || uses[0]?.helpers;
  const own = methodOf(markup, element, ["method"]) ?? (isPosted ? "POST" : "GET");
  if (own === "GET") return [own];
  const holes = markup.holesIn({ start: element.end, end });
  const inCode = holes.flatMap(({ kind, code, start }) => {
    const text = kind === "value" ? OVERRIDE.exec(code)?.[1] : undefined;
    return text === undefined
      ? []
      : { method: METHODS.find((it) => it === text.toUpperCase()) ?? ANY, at: start };
  });
  // Express reads it from the query.
  const inQuery = /[?&]_method=(\w+)/.exec(markup.textOf(element, "action") ?? "")?.[1];
  if (inQuery) return [inQuery.toUpperCase()];
  const all = [...overrides, ...inCode];
  const [first] = all;
  if (!first) return [own];
  const depth = holes
    .filter(({ kind, start }) => kind === "statement" && start < first.at)
    .reduce(
      (sum, { code }) => sum + Number(/^(if|unless|isset)\b/.test(code)) - Number(/^(end|\})/.test(code)),
      0,
    );
  const methods = all.flatMap(({ method }) => (method === ANY ? WRITES : method));
  return [...new Set(depth > 0 ? [...methods, own] : methods)];
}
