// What service providers register for views: components under other names, directives and composers.
import { addTo } from "../../../base/groups.ts";
import { TOP_LEVEL } from "../../../extract/code.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import { listedTexts, textOf } from "../../../link/flow/strings.ts";
import { closestTo } from "../../../store/closest.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { classesOf } from "../../http/frameworks/php/classes.ts";
import { typesOf } from "../../reading/handlers.ts";
import { callbacksOf, runs } from "../../reading/php-classes.ts";
import type { Connection } from "../../wiring/types.ts";
import type { Views } from "./views.ts";

const COMPOSERS = new Map(Object.entries({ composer: "compose", creator: "create" }));

export class Registrations {
  readonly connections: Connection[] = [];
  readonly #views: Views;
  /** By a component's kind and name, or by a directive as it is lifted. */
  readonly #registered = new Map<string, Origin[]>();

  constructor(files: readonly IndexedFile[], views: Views) {
    this.#views = views;
    for (const file of files)
      if (file.language === "php") for (const call of views.flow.code(file).calls) this.#read(call);
  }

  component(kind: string, name: string, from: IndexedFile): { classes: Site[]; views: IndexedFile[] } {
    const { flow, names } = this.#views;
    const values = this.#nearest(`${kind}:${name}`, from);
    const views = values.flatMap((it) => names.view(from, textOf(flow, it) ?? ""));
    return { views, classes: values.flatMap((it) => classesOf(flow, it)) };
  }

  directive(call: Call): Connection[] {
    const { flow } = this.#views;
    return this.#nearest(call.name, call.file).flatMap((value) => {
      const included = this.#views.named(call, flow.literalAt(value) ?? "");
      return included.length > 0
        ? included
        : callbacksOf(flow, value, "__invoke").map((to) => runs(flow, call, to));
    });
  }

  #nearest(key: string, from: IndexedFile): Origin[] {
    return closestTo(from, this.#registered.get(key) ?? []);
  }

  #read(call: Call): void {
    const { flow } = this.#views;
    const { name, receiver, positional } = call;
    const [first, second] = positional;
    if (!receiver || !first || !second) return;
    const holder = flow.calledNameAt(receiver);
    const method = COMPOSERS.get(name);
    if (method) this.#compose(call, listedTexts(flow, first), second, method);
    else if (holder === "Volt" && name === "route") {
      const views = this.#views.named(call, `livewire.${textOf(flow, second)}`);
      for (const connection of views) this.connections.push(connection);
    } else if (holder === "Livewire" && name === "component") this.#add("livewire:", first, second);
    else if (holder !== "Blade") return;
    else if (name === "directive" || name === "if") this.#add("_", first, second);
    else if (/^(?:include|aliasInclude|aliasComponent)$/.test(name)) this.#add("_", second, first);
    else if (name === "component") {
      // The alias and the class may come in either order. A view comes first.
      if (typesOf(flow, second).length > 0) this.#add("x:", first, second);
      else this.#add("x:", second, first);
    }
  }

  #add(prefix: string, name: Origin, value: Origin): void {
    addTo(this.#registered, prefix + (textOf(this.#views.flow, name) ?? ""), value);
  }

  /** A composer runs whenever one of its views is rendered. */
  #compose(call: Call, patterns: string[], composer: Origin, method: string): void {
    const { flow, names } = this.#views;
    const views = patterns.flatMap((it) =>
      it.includes("*") ? this.#views.matching(call.file, it.split("*")) : names.view(call.file, it),
    );
    const sources = [call, ...views.map((file) => ({ file, line: 1, owner: TOP_LEVEL }))];
    for (const to of callbacksOf(flow, composer, method))
      for (const source of to.declaration === undefined ? sources.slice(1) : sources)
        this.connections.push(runs(flow, source, to));
  }
}
