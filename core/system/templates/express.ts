// The views of Express and its relatives: what renders each, and what they include.

import { folderOf, follow } from "../../base/folders.ts";
import { JAVASCRIPT } from "../../base/languages.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import type { Call } from "../../link/flow/file-flow.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { HOLE, textsOf } from "../../link/flow/strings.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { fileHandler } from "../reading/handlers.ts";
import type { NameRequest, Offer, WiringReader } from "../wiring/types.ts";

const VIEW = /\.(?:ejs|pug|jade|hbs|handlebars|mustache|njk|nunjucks|eta|liquid)$|(?:^|\/)views\/.*\.html$/;
const ROOT = /^(?:views?|templates?)$/;
/** By the method that renders, the names of what it is called on: a response, an application or an engine. */
const RENDERERS: ReadonlyMap<string, RegExp> = new Map(
  Object.entries({
    render: /^(?:res|resp|response|ctx|reply|app|nunjucks|eta)$/,
    view: /^(?:reply|res|h|fastify)$/,
    viewAsync: /^(?:reply|res)$/,
    renderFile: /^(?:ejs|pug|jade|eta)$/,
  }),
);
/** The engines that are read as text, with the tag that names another template. */
const INCLUDES: [file: RegExp, tag: RegExp][] = [
  [/\.(?:pug|jade)$/, /^[ \t]{0,200}(?:include|extends?) +([\w./-]+)/g],
  [/\.(?:hbs|handlebars|mustache)$/, /\{\{~?(?:#?>|!<) *["']?([\w./-]+)/g],
];

const space = "express";
const withoutEnding = (path: string) => path.replace(/\.\w+$/, "");

export const express: WiringReader = {
  name: "express-views",
  filters: [
    { languages: ["ejs"], path: VIEW },
    {
      languages: JAVASCRIPT,
      needs: { languages: ["ejs", "template", "html", "unknown"], path: VIEW },
      signs: [...RENDERERS.keys(), "Render"],
    },
  ],

  async read(files, flow) {
    const views = flow.snapshot.filesMatching(VIEW);
    const requests = files.flatMap((file) => flow.code(file).calls.flatMap((call) => requestsOf(flow, call)));
    // Other languages have views with these endings too.
    if (requests.length === 0) return {};
    for (const file of views) {
      const tag = INCLUDES.find(([ending]) => ending.test(file.path))?.[1];
      const lines = tag ? ((await flow.snapshot.read(file)) ?? "").split("\n") : [];
      for (const [at, text] of lines.entries())
        for (const [, name = ""] of tag ? text.matchAll(tag) : [])
          requests.push(request({ file, line: at + 1, owner: TOP_LEVEL }, includedNames(file, name)));
    }
    return { offers: views.map(offerOf), requests };
  },
};

/** A view is offered by its whole path, by its path in a folder of views, and last by any end of its path. */
function offerOf(file: IndexedFile): Offer {
  const parts = file.path.split("/");
  const names = parts.flatMap((_, at) => {
    const end = parts.slice(at).join("/");
    return ROOT.test(parts[at - 1] ?? "") ? [end, `*/${end}`] : `*/${end}`;
  });
  const aliases = [`/${file.path}`, ...names].flatMap((name) => [name, withoutEnding(name)]);
  const handlers = [fileHandler(file)];
  return {
    kind: "template",
    space,
    name: `/${file.path}`,
    aliases,
    file: file.path,
    line: 1,
    basis: "proven",
    handlers,
  };
}

function request({ file, line, owner }: Pick<Call, "file" | "line" | "owner">, names: string[]): NameRequest {
  return { kind: "template", space, names, file: file.path, line, owner, basis: "proven" };
}

function viewNames(written: string): string[] {
  const name = written.replace(/^(?:\{\}|\.{0,2}\/)+/, "");
  return [name, `${name}/index`, `*/${name}`];
}

function includedNames({ path }: IndexedFile, name: string): string[] {
  const beside = `/${follow(folderOf(path), name)}`;
  if (/\.(?:hbs|handlebars|mustache)$/.test(path)) return [`*/partials/${name}`, beside, ...viewNames(name)];
  return name.startsWith("/")
    ? viewNames(name)
    : name.startsWith(".")
      ? [beside]
      : [beside, ...viewNames(name)];
}

function requestsOf(flow: Flow, call: Call): NameRequest[] {
  const { file, name, receiver, positional } = call;
  // A name may start with a folder that is worked out at run time.
  const texts = (value = positional[0]) =>
    textsOf(flow, value).filter((text) => !text.replace(/^\{\}\//, "").includes(HOLE));
  if (file.language === "ejs") {
    const includes = !receiver && /^(?:include|layout|partial)$/.test(name);
    return includes ? texts().map((text) => request(call, includedNames(file, text))) : [];
  }
  if (!(receiver ? RENDERERS.has(name) && isRenderer(flow, call) : name === "Render")) return [];
  const layout = flow.option(call, "layout");
  return [
    ...texts().map((text) => request(call, viewNames(text))),
    ...(layout ? texts(layout) : []).map((text) => request(call, [`*/layouts/${text}`, ...viewNames(text)])),
  ];
}

/** Looks through a chain such as `res.status(404).render(...)`. */
function isRenderer(flow: Flow, call: Call): boolean {
  const names = RENDERERS.get(call.name);
  for (let link = call.receiver; link; link = flow.callAt(link)?.receiver)
    if (names?.test(flow.variableNameAt(link))) return true;
  return false;
}
