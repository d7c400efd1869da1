import type { Origin } from "../../bind/index.ts";
import type { Call } from "../file-flow.ts";
import { filled, HOLE, textsAt } from "../strings.ts";
import { takenBranches } from "./branches.ts";
import { type FrameValue, type Input, within } from "./frames.ts";
import { returned } from "./results.ts";
import type { Tracer } from "./tracer.ts";

const MAX_ALTERNATIVES = 8;
/** Methods and functions that leave a URL's path as it is. */
const SAME_TEXT = new Set(["toString", "trim", "trimEnd", "trimStart", "String", "encodeURI"]);
/** Functions of libraries that put slashes between their arguments. */
const JOINS_PATHS = /^(joinURL|urlJoin|urlcat|joinPaths?)$/;
/** Those that add a query to their first argument, or a slash. */
const KEEPS_PATH = /^(withQuery|with(out)?(Trailing|Leading)Slash)$/;

/** Reads URLs and methods through calls, with `HOLE` for what is unknown. It notes the inputs that would fill the holes. */
export class TextReader {
  readonly inputs: Input[] = [];
  readonly #tracer: Tracer;

  constructor(tracer: Tracer) {
    this.#tracer = tracer;
  }

  /** Where some alternatives can be read, one that never can is left out: it is a setting that replaces them. */
  texts(values: readonly FrameValue[]): string[] {
    const all = this.#all(values);
    const isOpen = values.some(({ dependsOn }) => dependsOn);
    return all.length > 1 && !isOpen ? all.filter((it) => it !== HOLE) : all;
  }

  #all(values: readonly FrameValue[]): string[] {
    const texts = takenBranches(this.#tracer, values).flatMap((value) => {
      const read = this.#tracer.descent.step(() => this.#read(value));
      // Alternatives that differ only in their query are one.
      return read.length > 0 ? read.map((text) => text.replace(/\?.*/s, "?")) : HOLE;
    });
    return [...new Set(texts)].slice(0, MAX_ALTERNATIVES);
  }

  #read(value: FrameValue): string[] {
    const { flow } = this.#tracer;
    if (value.dependsOn) {
      this.inputs.push(value.dependsOn);
      return [];
    }
    const valuesOf = (part: Origin | undefined) => this.#tracer.values(part && within(part, value.frame));
    const inner = (part: Origin | undefined) => this.texts(valuesOf(part));
    const template = flow.literalAt(value);
    if (template !== undefined) {
      const holes = flow.code(value.file).facts.holes.get(value.expr) ?? [];
      const [path = ""] = template.split("?");
      const before = path.split(HOLE);
      const fillings = holes.slice(0, before.length - 1).map((expr, at) => {
        const values = valuesOf({ file: value.file, expr });
        if (at === 0 && template.startsWith(HOLE)) return this.texts(values);
        const texts = this.#all(values);
        // `id ?? ""` is an id.
        const isSegment = texts.includes(HOLE) || (texts.length > 1 && before[at]?.endsWith("/"));
        return isSegment ? texts.filter(Boolean) : texts;
      });
      return filled(template, fillings);
    }
    const call = flow.callAt(value);
    const computed = call && this.#computed(call, valuesOf, inner);
    return computed ?? textsAt(flow, value, inner);
  }

  #computed(
    { name, receiver, positional }: Call,
    valuesOf: (part: Origin | undefined) => FrameValue[],
    inner: (part: Origin | undefined) => string[],
  ): string[] | undefined {
    const [first, second] = positional;
    const joined = (parts: string[][], separator: string) =>
      filled(parts.map(() => HOLE).join(separator), parts);
    if (SAME_TEXT.has(name)) return inner(receiver ?? first);
    if (name === "toUpperCase" || name === "toLowerCase") return inner(receiver).map((it) => it[name]());
    // Of a URL, these cut off a slash.
    if (name === "slice" || name === "substring")
      return inner(receiver).map((it) => ((second ? it.endsWith("/") : it.startsWith("/")) ? it : HOLE));
    if (KEEPS_PATH.test(name) || name === "Request") return inner(first);
    if (JOINS_PATHS.test(name)) return joined(positional.map(inner), "/");
    if (name === "concat") return joined([receiver, ...positional].map(inner), "");
    if (name === "URL") return inner(first).flatMap((url) => (second ? resolved(url, inner(second)) : url));
    if (name === "replace" || name === "replaceAll") {
      const [[old = HOLE], [text = HOLE]] = [inner(first), inner(second)];
      // A pattern that cannot be read trims slashes or fills a placeholder, unless it puts words in.
      if (old === HOLE || old === "") return /[a-z]/i.test(text) ? [] : inner(receiver);
      return inner(receiver).map((it) => it.replace(old, () => text));
    }
    if (name === "reduce") {
      // Each step fills one placeholder.
      const steps = returned(this.#tracer, valuesOf(first)).map(
        (it) => this.#tracer.flow.callAt(it)?.name ?? "",
      );
      return steps.length > 0 && steps.every((it) => it.startsWith("replace")) ? inner(second) : undefined;
    }
    if (name !== "join" && name !== "implode") return undefined;
    const [list] = valuesOf(receiver ?? second);
    const items = list && !list.dependsOn ? this.#tracer.flow.listAt(list) : undefined;
    const parts = items?.map((item) => this.#all(this.#tracer.values(within(item, list?.frame))));
    if (parts?.length) return joined(parts, inner(first)[0] ?? ",");
    return positional.length > 1 ? joined(positional.map(inner), "/") : undefined;
  }
}

/** `new URL(url, base)`. A path that starts with a slash replaces that of the base. */
function resolved(url: string, bases: string[]): string[] {
  if (/^\w+:\/\//.test(url)) return [url];
  const hosts = bases.map((base) => /^\w+:\/\/[^/]*/.exec(base)?.[0] ?? "");
  if (url.startsWith("/")) return hosts.map((host) => host + url);
  return (bases.length > 0 ? bases : [HOLE]).map((base) => `${base}/${url}`);
}
