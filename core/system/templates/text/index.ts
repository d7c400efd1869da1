// Reads the templates that have an expression language of their own: Jinja and Django, Twig, Go and Thymeleaf.

import { addTo, groupBy, isFirst } from "../../../base/groups.ts";
import { TOP_LEVEL } from "../../../extract/code.ts";
import { isType } from "../../../extract/facts.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { declaredHandler, fileHandler } from "../../reading/handlers.ts";
import type { Connection, Findings, NameRequest, Offer, WiringReader } from "../../wiring/types.ts";
import { ENGINES, type Engine } from "./engines.ts";
import { templateAt, templatesOf } from "./files.ts";
import { methodOfNamed, type Registered, registeredFor } from "./functions.ts";
import { MemberUses } from "./members.ts";
import { type Meant, TemplateNames } from "./names.ts";
import { type Reading, type Render, rendersByCall, rendersBySpelling } from "./renders.ts";
import { type Step, stepsOf } from "./uses.ts";
import { accountDefaults, djangoDefaults, modelVariables, springViews, viewVariables } from "./views.ts";

export const TEXT_TEMPLATES = ENGINES.map(
  (engine): WiringReader => ({
    name: engine.syntax,
    filters: engine.filters,
    read: (_, flow) => read(flow, engine),
  }),
);

/** A block that more layouts have says nothing about which one a page is for. */
const MAX_LAYOUTS = 3;

async function read(flow: Flow, engine: Engine): Promise<Findings> {
  const { snapshot } = flow;
  const templates = await templatesOf(snapshot, engine.syntax);
  const reading = { flow, engine, names: await TemplateNames.of(snapshot, engine, templates) };
  const renders = await rendersIn(reading);

  const steps = new Map<IndexedFile, Step[]>();
  // A file that is rendered or included is a template, wherever it lies.
  const files = new Set([...templates.map(({ file }) => file), ...renders.map(({ to }) => to.file)]);
  for (const file of files) {
    const own = stepsOf((await templateAt(snapshot, file, engine.syntax))?.tags ?? [], engine);
    steps.set(file, own);
    for (const render of includedBy(reading, file, own)) {
      renders.push(render);
      files.add(render.to.file);
    }
  }
  for (const render of layoutsOf(reading, steps)) renders.push(render);

  const members = new MemberUses(reading, steps);
  for (const render of renders)
    if (!render.to.reason) members.visit(render.to.file, () => variablesOf(reading, render));
  const registered = await registeredFor(reading);
  const byName = groupBy(registered, (it) => `${it.role} ${it.name}`);
  const libraries = groupBy(
    new Map(registered.map((it) => [it.file, it])).values(),
    ({ library }) => library,
  );
  return {
    offers: registered.map((it) => offerOf(engine, it)),
    requests: [...steps].flatMap(([file, own]) => requestsOf(engine, file, own, byName)),
    connections: [
      ...renders.map(({ file, line, owner, to }) => connection(file, line, owner, to, "renders")),
      ...[...steps].flatMap(([file, own]) => [
        ...members.connectionsOf(file),
        ...own.flatMap((step) => namedBy(reading, file, step, libraries)),
      ]),
    ],
  };
}

async function rendersIn(reading: Reading): Promise<Render[]> {
  const { syntax } = reading.engine;
  const byCall = await rendersByCall(reading);
  return [
    ...byCall,
    ...(await rendersBySpelling(reading, byCall)),
    ...(syntax === "jinja" ? [...djangoDefaults(reading), ...accountDefaults(reading)] : []),
    ...(syntax === "thymeleaf" ? await springViews(reading) : []),
  ];
}

function variablesOf({ flow, engine }: Reading, { file, owner, variables }: Render) {
  const site = { file, declaration: owner };
  const { kind, parent } = flow.snapshot.declarationAt(site) ?? {};
  if (engine.syntax === "thymeleaf" && parent !== undefined)
    return modelVariables(flow, { file, declaration: parent }, site);
  if (variables) return variables();
  return engine.syntax === "jinja" && kind && isType(kind) ? viewVariables(flow, site) : new Map();
}

function includedBy({ engine, names }: Reading, file: IndexedFile, steps: readonly Step[]): Render[] {
  return steps.flatMap((step) => {
    if (step.kind !== "include") return [];
    const isBlock = engine.syntax === "go" && names.defining(step.name, file).length > 1;
    const meant = isBlock ? [] : names.meant(step.name, file).filter((to) => to.file !== file);
    return meant.map((to) => ({ file, line: step.line, owner: TOP_LEVEL, to }));
  });
}

/**
 * Go's pages each define the block that their layout asks for. The edge goes from the page to the layout, as for
 * `extends`, or else each page would seem to be part of all the others.
 */
function layoutsOf({ engine, names }: Reading, steps: ReadonlyMap<IndexedFile, Step[]>): Render[] {
  const asking = new Map<string, IndexedFile[]>();
  for (const [file, own] of engine.syntax === "go" ? steps : [])
    for (const name of new Set(own.flatMap((step) => (step.kind === "include" ? step.name : []))))
      addTo(asking, name, file);
  return [...steps].flatMap(([file, own]) => {
    const seen = new Set([file]);
    return own.flatMap((step) => {
      const layouts = (step.kind === "define" && asking.get(step.name)) || [];
      if (step.kind !== "define" || layouts.length > MAX_LAYOUTS) return [];
      return layouts.flatMap((layout) => {
        const pages = names.defining(step.name, layout);
        const isPage = pages.length > 1 && pages.some((page) => page.file === file) && isFirst(seen, layout);
        return isPage
          ? { file, line: step.line, owner: TOP_LEVEL, to: { file: layout, reason: "fills-block" } }
          : [];
      });
    });
  });
}

function connection(
  from: IndexedFile,
  line: number,
  owner: number,
  to: Meant,
  relation: Connection["relation"],
): Connection {
  const { file, reason } = to;
  const certainty = reason ? ({ basis: "possible", reason } as const) : ({ basis: "proven" } as const);
  return { file: from.path, line, owner, to: fileHandler(file), relation, ...certainty };
}

/** The library that a tag loads, or the method that it names with its class. */
function namedBy(
  reading: Reading,
  file: IndexedFile,
  step: Step,
  libraries: Map<string | undefined, Registered[]>,
): Connection[] {
  const doubt = ({ length }: unknown[]) => (length > 1 ? "ambiguous" : undefined);
  if (step.kind === "load") {
    const found = (libraries.get(step.name) ?? []).filter((it) => it.file.repo === file.repo);
    return found.map((it) =>
      connection(file, step.line, TOP_LEVEL, { file: it.file, reason: doubt(found) }, "references"),
    );
  }
  if (step.kind !== "method") return [];
  const sites = methodOfNamed(reading, file, step.type, step.name);
  return sites.map((site) => ({
    ...connection(file, step.line, TOP_LEVEL, { file: site.file, reason: doubt(sites) }, "calls"),
    to: declaredHandler(reading.flow, site),
  }));
}

const spaceOf = ({ syntax }: Engine, role: string) => `${syntax} ${role}`;

function offerOf(engine: Engine, { role, name, library, file, handlers }: Registered): Offer {
  const place = { file: file.path, line: 1 };
  const space = spaceOf(engine, role);
  return {
    kind: "function",
    space,
    name,
    ...(library && { scope: library }),
    handlers,
    basis: "proven",
    ...place,
  };
}

function requestsOf(
  engine: Engine,
  file: IndexedFile,
  steps: readonly Step[],
  registered: Map<string, Registered[]>,
): NameRequest[] {
  const loaded = new Map<string | undefined, number>([[undefined, 0]]);
  return steps.flatMap((step) => {
    if (step.kind === "load") loaded.set(step.name, loaded.size);
    if (step.kind !== "call") return [];
    const { role, name, line, column } = step;
    // The library that was loaded last has the name.
    const [offered] = (registered.get(`${role} ${name}`) ?? [])
      .filter(({ library }) => loaded.has(library))
      .sort((a, b) => (loaded.get(b.library) ?? 0) - (loaded.get(a.library) ?? 0));
    if (!offered) return [];
    const place = { file: file.path, line, ...(column && { column }), owner: TOP_LEVEL };
    const scope = offered.library && { scope: offered.library };
    return {
      kind: "function",
      space: spaceOf(engine, role),
      names: [name],
      basis: "proven",
      ...scope,
      ...place,
    };
  });
}
