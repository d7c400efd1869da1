import { cached } from "../../../../base/remember.ts";
import { isType } from "../../../../extract/facts.ts";
import type { Site } from "../../../../link/bind/index.ts";
import { hierarchyOf } from "../../../../link/flow/classes.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { closestTo } from "../../../../store/closest.ts";
import { declaresTerm } from "../../../../store/name-terms.ts";
import type { IndexedFile, Snapshot } from "../../../../store/snapshot.ts";
import { filesWithAny } from "../../../../store/term-lookups.ts";
import { declaredHandler, methodOf, typesOf } from "../../../reading/handlers.ts";
import type { Handler } from "../../../reading/places.ts";

const plain = (text: string) => text.toLowerCase().replaceAll("_", "");

/** Finds the code behind `admin/bills#show`. */
export class Controllers {
  readonly #flow: Flow;
  readonly #types = new Map<string, Site[]>();

  constructor(flow: Flow) {
    this.#flow = flow;
  }

  /** The action's method. Without one it is the class, if a template or a gem's controller serves the action. */
  handlers(from: IndexedFile, controller: string, action: string): Handler[] {
    const flow = this.#flow;
    const types = closestTo(
      from,
      cached(this.#types, controller, () => this.#named(controller)),
    );
    const method = types.map((type) => methodOf(flow, type, action)).find(Boolean);
    if (method) return [declaredHandler(flow, method)];
    const [type] = types;
    if (!type) return [];
    const hierarchy = hierarchyOf(flow, type);
    const templates = flow.snapshot.memo(templateNames);
    const folders = [
      controller,
      ...hierarchy.map(({ file }) => /controllers\/(.{1,200})_controller\.rb$/.exec(file.path)?.[1]),
    ];
    const isServed =
      folders.some((folder) => templates.has(`${type.file.repo} ${folder}/${action}`)) ||
      hierarchy.some((it) => this.#mayHaveUnseenActions(it));
    return isServed ? [declaredHandler(flow, type)] : [];
  }

  #named(controller: string): Site[] {
    const { snapshot } = this.#flow;
    const parts = plain(`${controller}_controller`).split("/");
    const [name = "", module = ""] = parts.toReversed();
    const types = filesWithAny(snapshot, "structure", [declaresTerm(name)])
      .filter(({ language }) => language === "ruby")
      .flatMap((file) =>
        snapshot.declarations(file).flatMap(({ kind, name: own, container = "" }, declaration) => {
          const isIt =
            isType(kind) && plain(own) === name && plain(container.split(".").at(-1) ?? "") === module;
          return isIt ? { file, declaration } : [];
        }),
      );
    const under = (folder: string) =>
      types.filter(({ file }) => plain(`/${file.path}`).endsWith(`${folder}/${parts.join("/")}.rb`));
    const usual = under("/controllers");
    const elsewhere = types.filter(({ file }) => !file.path.includes("controllers/"));
    return usual.length > 0 ? usual : parts.length > 2 ? under("") : [...under(""), ...elsewhere];
  }

  /** It inherits from a gem's controller, as from Devise's, or makes methods as it loads. */
  #mayHaveUnseenActions(type: Site): boolean {
    const flow = this.#flow;
    const isGems = flow
      .writtenBasesOf(type)
      .filter((base) => typesOf(flow, base).length === 0)
      .some(
        (base) => flow.nameAt(base) !== "ApplicationController" && flow.nameAt(base).endsWith("Controller"),
      );
    const makes = /^(define_method|alias_method|inherit_resources|actions)$/;
    return (
      isGems ||
      flow
        .code(type.file)
        .callsIn(type.declaration)
        .some(({ name }) => makes.test(name))
    );
  }
}

/** `bills/show` for `app/views/bills/show.html.erb`, after the name of its repository. */
function templateNames(snapshot: Snapshot): Set<string> {
  const nameOf = (path: string) =>
    path.slice(path.lastIndexOf("app/views/") + "app/views/".length).split(/[.+]/)[0];
  return new Set(snapshot.filesMatching("app/views/").map(({ repo, path }) => `${repo} ${nameOf(path)}`));
}
