import { addTo } from "../../../base/groups.ts";
import { cached } from "../../../base/remember.ts";
import type { Origin } from "../../../link/bind/index.ts";
import { nearest, type ViewNames, viewNamesOf } from "../../../link/bind/php/view-names.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { HOLE, textsOf } from "../../../link/flow/strings.ts";
import { spellingsOf } from "../../../link/flow/trace/spellings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { fileHandler } from "../../reading/handlers.ts";
import type { Source } from "../../reading/php-classes.ts";
import type { Connection } from "../../wiring/types.ts";

/** A computed name that fits more views than this says nothing. */
const MAX_FITTING = 40;

/** One edge to each of the files that a name means. */
export function renders(
  { file, line, owner }: Source,
  targets: readonly IndexedFile[],
  doubt?: string,
): Connection[] {
  const reason = doubt ?? (targets.length > 1 ? "ambiguous" : undefined);
  return targets.map((target) => ({
    file: file.path,
    line,
    owner,
    to: fileHandler(target),
    relation: "renders",
    basis: reason ? "possible" : "proven",
    ...(reason && { reason }),
  }));
}

/** Whether a name has these parts in order, with anything between them. */
function fits(name: string, [first = "", ...rest]: string[]): boolean {
  const last = rest.at(-1) ?? "";
  let at = name.startsWith(first) ? first.length : -1;
  for (const part of rest.slice(0, -1)) {
    const found = at < 0 ? -1 : name.indexOf(part, at);
    at = found < 0 ? -1 : found + part.length;
  }
  return at >= 0 && name.length - last.length > at && name.endsWith(last);
}

/** The edges to the views that code names. */
export class Views {
  readonly flow: Flow;
  readonly names: ViewNames;
  readonly #throughWrappers = new Map<Call, Connection[]>();
  readonly #fitting = new Map<string, IndexedFile[][]>();

  constructor(flow: Flow) {
    this.flow = flow;
    this.names = viewNamesOf(flow.snapshot);
  }

  /** Only the edges that start at the call itself. */
  renderedBy(call: Call, argument: Origin): Connection[] {
    const { flow } = this;
    // A mail takes its HTML and its text as a list or by key.
    const items = flow.objectAt(argument)?.map(({ value }) => value) ?? flow.listAt(argument) ?? [argument];
    const found = items.map((item) => {
      const spellings = spellingsOf(flow, call, item);
      return spellings.flatMap(({ text, call: source }) => {
        const edges = this.named(source, text);
        if (source === call) return edges;
        for (const edge of edges) addTo(this.#throughWrappers, source, edge);
        return [];
      });
    });
    if (!/first$/i.test(call.name)) return found.flat();
    const sure = found.findIndex((edges) => edges.some(({ basis }) => basis === "proven"));
    return found.slice(0, sure < 0 ? undefined : sure + 1).flat();
  }

  /** The edges from the callers of wrappers, once all calls are read. Which of its views a wrapper picks is not known. */
  get throughWrappers(): Connection[] {
    return [...this.#throughWrappers.values()].flatMap((edges) => {
      const isOne = edges.every(({ to }) => to.file === edges[0]?.to.file);
      return isOne
        ? edges
        : edges.map((it): Connection => ({ reason: "ambiguous", ...it, basis: "possible" }));
    });
  }

  named(source: Source, name: string): Connection[] {
    if (!name.includes(HOLE)) return renders(source, this.names.view(source.file, name));
    return renders(source, this.matching(source.file, name.replaceAll("/", ".").split(HOLE)), "computed");
  }

  /** The views whose names have these parts, unless they are too many or the parts say nothing. */
  matching(from: IndexedFile, parts: string[]): IndexedFile[] {
    const groups = cached(this.#fitting, parts.join(HOLE), () =>
      /\w/.test(parts.join(""))
        ? [...this.names.views].flatMap(([name, files]) => (fits(name, parts) ? [files] : []))
        : [],
    );
    return groups.length > MAX_FITTING ? [] : groups.flatMap((files) => nearest(from, files));
  }

  /** Filament's pages and widgets, and Inertia's middleware, name their view in a property. */
  namedByFields(file: IndexedFile): Connection[] {
    const { flow } = this;
    return flow.snapshot.declarations(file).flatMap(({ name, kind, line, parent }, declaration) => {
      if (kind !== "field" || parent === undefined || !/^(?:view|rootView)$/.test(name)) return [];
      const texts = textsOf(flow, flow.valueOf({ file, declaration })).filter((it) => !it.includes(HOLE));
      return texts.flatMap((text) => this.named({ file, line, owner: parent }, text));
    });
  }
}
