import { isFirst } from "../../base/groups.ts";
import { TOP_LEVEL } from "../../extract/code.ts";
import { qualifiedName } from "../../extract/facts.ts";
import type { Site } from "../../link/bind/index.ts";
import type { Flow } from "../../link/flow/flow.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { declaredHandler } from "../reading/handlers.ts";
import type { Handler } from "../reading/places.ts";
import type { Findings, NameRequest, Offer } from "../wiring/types.ts";

export interface Topic {
  name: string;
  /** The file of the declaration that gives the name, so that namesakes stay apart. */
  scope?: string | undefined;
  /** Where it is not the reader's own. */
  space?: string | undefined;
}

/** A line of code, with the declaration around it. A `Call` is one. */
export interface Line {
  file: IndexedFile;
  line: number;
  owner: number;
}

/** Collects what one reader finds. A `doubt` is the reason why an edge is only possible. */
export class Topics implements Findings {
  readonly offers: Offer[] = [];
  readonly requests: NameRequest[] = [];
  readonly #flow: Flow;
  readonly #space: string;
  readonly #seen = new Set<string>();

  constructor(flow: Flow, space: string) {
    this.#flow = flow;
    this.#space = space;
  }

  /** The topic that is named by a class or a function. */
  namedBy(site: Site): Topic {
    const declaration = this.#flow.snapshot.declarationAt(site);
    return { name: declaration ? qualifiedName(declaration) : "", scope: site.file.path };
  }

  isHandled(topic: Topic): boolean {
    return this.#seen.has(this.#keyOf(topic));
  }

  /** Without `at`, each edge is cited at its handler. A handler that is given twice counts once. */
  handle(
    topic: Topic,
    handlers: readonly (Site | Handler)[],
    at?: Omit<Line, "owner">,
    doubt?: string,
  ): void {
    for (const given of handlers) {
      const handler = "start" in given ? given : declaredHandler(this.#flow, given);
      const key = this.#keyOf(topic);
      this.#seen.add(key);
      if (!isFirst(this.#seen, `${key}\0${handler.file}\0${handler.declaration ?? `:${handler.start}`}`))
        continue;
      const file = at?.file ?? this.#flow.snapshot.fileAt(handler.file);
      const declared = file && this.#flow.snapshot.declarations(file)[handler.declaration ?? TOP_LEVEL];
      const place = { file: file?.path ?? handler.file, line: at?.line ?? declared?.line ?? handler.start };
      this.offers.push({ ...this.#named(topic, doubt), ...place, name: topic.name, handlers: [handler] });
    }
  }

  publish(topic: Topic, { file, line, owner }: Line, doubt?: string): void {
    if (!isFirst(this.#seen, `${this.#keyOf(topic)}\0${file.path}\0@${line}`)) return;
    const place = { file: file.path, line, owner };
    this.requests.push({ ...this.#named(topic, doubt), ...place, names: [topic.name], standsAlone: true });
  }

  /** Something that a clock runs has a topic of its own. */
  schedule(site: Site, at: Line): Topic {
    const { name, scope } = this.namedBy(site);
    const topic = { name: `schedule:${name}`, scope };
    this.handle(topic, [site], at);
    return topic;
  }

  #keyOf({ space = this.#space, scope, name }: Topic): string {
    return [space, scope, name].join("\0");
  }

  #named({ space = this.#space, scope }: Topic, reason: string | undefined) {
    const basis = reason ? "possible" : "proven";
    return { kind: "topic", space, basis, ...(scope && { scope }), ...(reason && { reason }) } as const;
  }
}
