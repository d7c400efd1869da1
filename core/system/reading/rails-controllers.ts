import { addTo } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import type { Site } from "../../link/bind/index.ts";
import { hierarchyOf } from "../../link/flow/classes.ts";
import type { Call } from "../../link/flow/file-flow.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { listedTexts } from "../../link/flow/strings.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { snakeCase } from "../naming.ts";

export const CONTROLLER_FILE =
  /(?:^|\/)app\/(?:controllers\/.+_controller|mailers\/.+|models\/(?:.*[/_])?mailer)\.rb$/;

/** A controller or a mailer. Both have actions, filters, views and layouts. */
export interface Controller {
  site: Site;
  /** `admin/bills` for `Admin::BillsController`. */
  path: string;
  isMailer: boolean;
  /** Itself, then its modules and superclasses, nearest first. */
  hierarchy: Site[];
}

export const siteKey = ({ file, declaration }: Site) => `${file.id}:${declaration}`;

/** The controllers and mailers of a workspace, which Rails loads from files of their names. */
export class RailsControllers {
  readonly all: Controller[];
  readonly #flow: Flow;
  readonly #byPart = new Map<string, Controller[]>();
  readonly #byPath: Map<string, Controller>;
  readonly #methods = new Map<Controller, Map<string, Site>>();

  constructor(flow: Flow) {
    this.#flow = flow;
    this.all = flow.snapshot.filesMatching(CONTROLLER_FILE).flatMap((file) => this.#inFile(file) ?? []);
    this.#byPath = new Map(this.all.map((controller) => [controller.path, controller]));
    for (const controller of this.all)
      for (const part of controller.hierarchy) addTo(this.#byPart, siteKey(part), controller);
  }

  /** Those that are, inherit from or include a type. */
  having(type: Site): Controller[] {
    return this.#byPart.get(siteKey(type)) ?? [];
  }

  named(path: string): Controller | undefined {
    return this.#byPath.get(path);
  }

  at(type: Site): Controller | undefined {
    return this.having(type).find(({ site }) => siteKey(site) === siteKey(type));
  }

  /** By name, its instance methods, with those that it inherits. */
  methodsOf(controller: Controller): Map<string, Site> {
    const flow = this.#flow;
    return cached(this.#methods, controller, () => {
      const methods = new Map<string, Site>();
      for (const member of controller.hierarchy.toReversed().flatMap((type) => flow.membersOf(type))) {
        const { kind, name = "" } = flow.snapshot.declarationAt(member) ?? {};
        if (kind === "method" && !flow.hasModifier(member, "static")) methods.set(name, member);
      }
      return methods;
    });
  }

  /** The calls in the bodies of its class and of all that it inherits from, in the order in which they run. */
  macrosOf({ hierarchy }: Controller): Call[] {
    return hierarchy
      .toReversed()
      .flatMap(({ file, declaration }) => this.#flow.code(file).callsIn(declaration));
  }

  /** Whether the `only:` and `except:` of a filter or a layout let it apply to an action. */
  appliesTo(macro: Call, action: string): boolean {
    const flow = this.#flow;
    const [only, except] = [flow.option(macro, "only"), flow.option(macro, "except")];
    return (!only || listedTexts(flow, only).includes(action)) && !listedTexts(flow, except).includes(action);
  }

  #inFile(file: IndexedFile): Controller | undefined {
    const [, folder, stem = ""] = /app\/(controllers|mailers|models)\/(.+)\.rb$/.exec(file.path) ?? [];
    const plain = (name: string) => name.toLowerCase().replaceAll("_", "");
    const wanted = plain(stem.slice(stem.lastIndexOf("/") + 1));
    const declaration = this.#flow.snapshot
      .declarations(file)
      .findIndex(({ kind, name }) => kind === "class" && plain(name) === wanted);
    if (declaration < 0) return undefined;
    const site = { file, declaration };
    const isMailer = folder !== "controllers";
    const path = isMailer ? stem : stem.slice(0, -"_controller".length);
    return { site, path, isMailer, hierarchy: hierarchyOf(this.#flow, site) };
  }

  /** The folders in which it looks for a view, in order. A gem's controller has one too, as `devise/sessions`. */
  prefixesOf({ site, path }: Controller): string[] {
    const inherited = this.#flow.binder.ancestors(site).flatMap((base) => {
      if (base.kind === "instance") return this.at(base.site)?.path ?? [];
      const names = base.kind === "external" ? base.path.filter((step) => step !== "()") : [];
      const isController = /Controller$|Mailer$/.test(names.at(-1) ?? "");
      return isController
        ? names
            .map(snakeCase)
            .join("/")
            .replace(/_controller$/, "")
        : [];
    });
    return [path, ...inherited];
  }
}
