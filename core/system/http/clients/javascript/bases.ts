import { roleOf } from "../../../../base/file-role.ts";
import { cached } from "../../../../base/remember.ts";
import { TERMS } from "../../../../extract/terms.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { type FrameValue, within } from "../../../../link/flow/trace/frames.ts";
import { TextReader } from "../../../../link/flow/trace/texts.ts";
import type { Tracer } from "../../../../link/flow/trace/tracer.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { filesWithAny } from "../../../../store/term-lookups.ts";
import { namesOf, orElse } from "../../names.ts";
import { likeliest } from "../urls.ts";
import type { Library } from "./table.ts";

const MAX_EXTENSIONS = 4;

/** Reads the base URL of a client: from a request's options, from where the client was made, or from its defaults. */
export class Bases {
  readonly #tracer: Tracer;
  readonly #shared = new Map<string, string[]>();

  constructor(tracer: Tracer) {
    this.#tracer = tracer;
  }

  of(library: Library, client: FrameValue, options: FrameValue | undefined): string[] {
    if (library.hasFetcher) return [HOLE];
    if (library.name === "angular") return this.#intercepted(client.file);
    const { bases: keys } = library;
    if (!keys) return library.name === "$http" || library.name === "nestjs" ? [HOLE] : [];
    const own = this.#option(options, keys);
    if (own.some((it) => it !== HOLE)) return own;
    const made = this.#made(client, keys, 0);
    return made.length > 0 || library.name !== "axios" ? made : this.#axiosDefaults(client.file);
  }

  texts(values: FrameValue[]): string[] {
    return likeliest(new TextReader(this.#tracer).texts(values));
  }

  #option(options: FrameValue | undefined, keys: readonly string[]): string[] {
    return this.texts(keys.flatMap((key) => this.#tracer.member(options, key)));
  }

  #made(client: FrameValue, keys: readonly string[], depth: number): string[] {
    const { flow } = this.#tracer;
    const bases = this.#tracer.values(client).flatMap((value) => {
      const call = flow.callAt(value);
      // An instance that is known only by its type may have any base.
      if (!call)
        return value.dependsOn || flow.isTyped(value) || flow.isSelf(flow.memberAt(value)?.holder ?? value)
          ? [HOLE]
          : [];
      const [options] = call.positional.map((it) => within(it, value.frame));
      const own = this.#option(options, keys);
      if (own.length > 0 || depth >= MAX_EXTENSIONS) return own;
      // An interceptor or a later statement may set it.
      return orElse(call.receiver ? this.#made(within(call.receiver, value.frame), keys, depth + 1) : [], [
        HOLE,
      ]);
    });
    return likeliest([...new Set(bases)]);
  }

  /** `axios.defaults.baseURL = url`. */
  #axiosDefaults(user: IndexedFile): string[] {
    const { flow } = this.#tracer;
    return this.#inRepository(user, "baseURL", (file) =>
      [...flow.code(file).facts.written.keys()].flatMap((expr) => {
        const target = flow.memberAt({ file, expr });
        const client = target?.name === "baseURL" ? flow.memberAt(target.holder)?.holder : undefined;
        const isModule = client && namesOf(flow, client).some((it) => /^axios:$|[:.]axios$/.test(it));
        return isModule
          ? this.texts(flow.writtenTo({ file, expr }).flatMap((it) => this.#tracer.values(it)))
          : [];
      }),
    );
  }

  /** An Angular interceptor's `request.clone({ url: base + request.url })`. */
  #intercepted(user: IndexedFile): string[] {
    const { flow } = this.#tracer;
    return this.#inRepository(user, "clone", (file) => {
      if (!flow.binder.module(file).imports.some(({ specifier }) => specifier === "@angular/common/http"))
        return [];
      const urls = flow
        .code(file)
        .calls.flatMap((call) => (call.name === "clone" && flow.option(call, "url")) || []);
      const texts = urls.flatMap((url) => this.texts(this.#tracer.values(url)));
      return texts.map((text) => (text.endsWith(HOLE) && text.slice(0, -HOLE.length)) || HOLE);
    });
  }

  #inRepository({ repo }: IndexedFile, sign: string, read: (file: IndexedFile) => string[]): string[] {
    return cached(this.#shared, `${repo}\0${sign}`, () => {
      const files = filesWithAny(this.#tracer.flow.snapshot, "structure", [TERMS.mention(sign)]);
      return [...new Set(files.filter((it) => it.repo === repo && roleOf(it.path) !== "test").flatMap(read))];
    });
  }
}
