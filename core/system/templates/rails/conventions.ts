// The views that Rails renders without being told to: an action's own, and a controller's layout.

import type { Site } from "../../../link/bind/index.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { textOf } from "../../../link/flow/strings.ts";
import type { Controller, RailsControllers } from "../../reading/rails-controllers.ts";
import { layoutName, namesIn, returnedBy } from "./render-calls.ts";
import type { Requests, Source } from "./requests.ts";
import type { Views } from "./views.ts";

const RESPONSE = /^(?:render|redirect_to|redirect_back|redirect_back_or_to|head|send_data|send_file)$/;

export class Conventions {
  readonly #flow: Flow;
  readonly #controllers: RailsControllers;
  readonly #requests: Requests;

  constructor(flow: Flow, controllers: RailsControllers, requests: Requests) {
    this.#flow = flow;
    this.#controllers = controllers;
    this.#requests = requests;
  }

  addActions(controller: Controller): void {
    const prefixes = this.#controllers.prefixesOf(controller);
    for (const [name, method] of this.#controllers.methodsOf(controller)) {
      if (!this.#flow.snapshot.declarationAt(method)?.exported) continue;
      if (controller.isMailer) this.#addMail(controller, method, name, prefixes);
      else if (!this.#alwaysResponds(method))
        this.#requests.add(this.#sourceAt(method), { name }, { prefixes });
    }
  }

  /** A route may name an action that has a view and no method. Call this once all else is rendered. */
  addViewsWithoutMethods(controller: Controller, views: Views): void {
    const methods = this.#controllers.methodsOf(controller);
    for (const { name } of views.in(controller.path)) {
      const action = name.slice(controller.path.length + 1);
      if (action.startsWith("_") || methods.has(action) || this.#requests.rendered.has(name)) continue;
      this.#requests.add(this.#sourceAt(controller.site), { name, reason: "no-action" }, { prefixes: [] });
    }
  }

  /** The nearest `layout` decides. Where there is none, or it leaves actions out, a layout of the controller's name does. */
  addLayout(controller: Controller, views: Views): void {
    const flow = this.#flow;
    const prefixes = this.#controllers.prefixesOf(controller);
    const macro = this.#controllers.macrosOf(controller).findLast(({ name }) => name === "layout");
    const isOwn = macro?.file === controller.site.file;
    const isPage = ({ name, format = "html" }: Views["all"][number]) =>
      !name.includes("/_") && (controller.isMailer || format === "html");
    if (!isOwn && !prefixes.some((prefix) => prefix !== "application" && views.in(prefix).some(isPage)))
      return;
    const source = isOwn ? macro : this.#sourceAt(controller.site);
    const [value] = macro?.positional ?? [];
    const method = this.#controllers.methodsOf(controller).get(textOf(flow, value) ?? "");
    const block = flow.functionAt(value);
    const chosen = block && value && namesIn(flow, { file: value.file, expr: block.returns });
    const computed = method ? returnedBy(flow, method) : chosen;
    for (const { name } of computed ?? namesIn(flow, value))
      this.#requests.add(
        source,
        { name: layoutName(name), reason: computed && "computed-name" },
        { prefixes },
      );
    if (macro && !computed && !flow.option(macro, "only", "except")) return;
    const reason = computed && "computed-name";
    prefixes.some((prefix) =>
      this.#requests.add(source, { name: `layouts/${prefix}`, reason }, { prefixes }),
    );
  }

  #addMail(mailer: Controller, method: Site, action: string, prefixes: string[]): void {
    const flow = this.#flow;
    const defaults = this.#controllers.macrosOf(mailer).filter(({ name }) => name === "default");
    const mails = flow
      .code(method.file)
      .callsIn(method.declaration)
      .filter(({ name, receiver }) => name === "mail" && !receiver);
    for (const mail of mails.length > 0 ? mails : [undefined]) {
      const option = (name: string) =>
        [mail, ...defaults.toReversed()].map((call) => call && flow.option(call, name)).find(Boolean);
      const folders = namesIn(flow, option("template_path")).map(({ name }) => name);
      const given = option("template_name");
      for (const wanted of given ? namesIn(flow, given) : [{ name: action }])
        this.#requests.add(mail ?? this.#sourceAt(method), wanted, {
          prefixes: folders.length > 0 ? folders : prefixes,
        });
    }
  }

  #alwaysResponds(method: Site): boolean {
    const flow = this.#flow;
    const returns = flow.functionAt(flow.valueOf(method))?.returns;
    const ends = returns === undefined ? [] : flow.origins({ file: method.file, expr: returns });
    return ends.length > 0 && ends.every((end) => this.#responds(end));
  }

  /** A `render` that only gives options, such as a status, still renders the action's view. */
  #responds(end: Parameters<Flow["callAt"]>[0]): boolean {
    const flow = this.#flow;
    const call = flow.callAt(end);
    if (!call || !RESPONSE.test(call.name)) return false;
    const bodies = "action template partial json xml plain html inline body js file turbo_stream".split(" ");
    return call.name !== "render" || call.positional.length > 0 || !!flow.option(call, ...bodies);
  }

  #sourceAt(site: Site): Source {
    return {
      file: site.file,
      owner: site.declaration,
      line: this.#flow.snapshot.declarationAt(site)?.line ?? 1,
    };
  }
}
