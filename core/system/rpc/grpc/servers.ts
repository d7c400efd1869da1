import { folderOf } from "../../../base/folders.ts";
import { JAVASCRIPT } from "../../../base/languages.ts";
import { isType } from "../../../extract/facts.ts";
import { TERMS } from "../../../extract/terms.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import { hierarchyOf } from "../../../link/flow/classes.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { literalMember } from "../../../link/flow/literals.ts";
import { textOf } from "../../../link/flow/strings.ts";
import { trailOf } from "../../../link/flow/trail.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import { snakeCase } from "../../naming.ts";
import { declaredHandler, handlersOf, typesOf } from "../../reading/handlers.ts";
import type { Handler } from "../../reading/places.ts";
import type { Offer } from "../../wiring/types.ts";
import { filesMentioning, handWritten, isStub, placeOf, withoutFakes } from "../common.ts";
import { type Service, type Services, spellingsOfMethod } from "./services.ts";
import { METHOD_DECORATORS, SERVER_REGISTRATIONS } from "./table.ts";

/** Finds the implementations of services, by what they extend and by where they are registered. */
export class Servers {
  readonly #flow: Flow;
  readonly #services: Services;
  readonly #offers = new Map<string, Offer>();

  constructor(flow: Flow, services: Services) {
    this.#flow = flow;
    this.#services = services;
  }

  async read(): Promise<Offer[]> {
    const flow = this.#flow;
    const { snapshot } = flow;
    const services = this.#services;
    const defining = filesMentioning(snapshot, services.signs("definition")).filter(({ language }) =>
      JAVASCRIPT.includes(language),
    );
    const signs = [
      ...services.signs("base"),
      ...services.signs("registration"),
      ...METHOD_DECORATORS,
      ...services.all.map(rustModule),
    ];
    const files = new Set(await handWritten(snapshot, [...filesMentioning(snapshot, signs), ...defining]));
    for (const file of files) {
      for (const call of flow.code(file).calls) await this.#registered(call);
      for (const { bases, members } of flow.code(file).facts.extensions) {
        const served = bases.flatMap((expr) => this.#ofTrait({ file, expr }));
        for (const declaration of members) this.#method(served, { file, declaration });
      }
      for (const [declaration, { kind, name }] of snapshot.declarations(file).entries()) {
        const site = { file, declaration };
        if (kind === "method") this.#decorated(site);
        if (kind === "constant") await this.#typedObject(flow.valueOf(site));
        const served = kind === "class" || kind === "struct" ? await this.#servedBy(site) : [];
        if (served.length === 0) continue;
        await this.#class(served, site);
        // Its subclasses serve too. The loop takes up what is added here.
        const users = file.language === "go" ? [] : filesMentioning(snapshot, [name]);
        for (const user of await handWritten(
          snapshot,
          users.filter((it) => it.language === file.language),
        ))
          files.add(user);
      }
    }
    return withoutFakes([...this.#offers.values()]);
  }

  async #servedBy(type: Site): Promise<Service[]> {
    const flow = this.#flow;
    const served: Service[] = [];
    for (const base of hierarchyOf(flow, type).flatMap((it) => flow.writtenBasesOf(it)))
      served.push(...(await this.#ofBase(base)));
    return served;
  }

  /** A project's own `CartBase` or `CartController` is no generated base. */
  async #ofBase(base: Origin): Promise<Service[]> {
    const found = this.#services.spelt("base", base);
    for (const { file } of found.length > 0 ? typesOf(this.#flow, base) : [])
      if (!(await isStub(this.#flow.snapshot, file))) return [];
    return found;
  }

  /** tonic's trait has the service's own name, in a module such as `cart_server`. */
  #ofTrait(base: Origin): Service[] {
    const flow = this.#flow;
    const found = base.file.language === "rust" ? this.#services.named(flow.nameAt(base)) : [];
    const { imports } = flow.binder.module(base.file);
    const holder = flow.memberAt(flow.declaredTypeAt(base))?.holder;
    const modules = [holder ? flow.nameAt(holder) : "", ...imports.map(({ specifier }) => specifier)];
    return found.filter((service) => modules.some((it) => it.includes(rustModule(service))));
  }

  /** `const server: CartServer = { ... }`. */
  async #typedObject(value: Origin): Promise<void> {
    if (this.#flow.isTyped(value)) await this.#implementation(await this.#ofBase(value), value);
  }

  async #registered(call: Call): Promise<void> {
    const [first, second] = call.positional;
    if (second && JAVASCRIPT.includes(call.file.language) && SERVER_REGISTRATIONS.includes(call.name))
      return this.#implementation(this.#services.given(first), second);
    const served = this.#services.spelt("registration", call.callee);
    const server = call.name.startsWith("Register") ? second : first;
    if (served.length === 0 || !server) return;
    // A project's own constructor is often called `NewCartServer` too.
    for (const { file } of this.#flow.binder.named(call.file, call.callee.expr))
      if (!(await isStub(this.#flow.snapshot, file))) return;
    await this.#implementation(served, server);
  }

  async #implementation(served: Service[], server: Origin): Promise<void> {
    const flow = this.#flow;
    for (const value of served.length > 0 ? trailOf(flow, server) : []) {
      if (flow.objectAt(value)) {
        for (const name of spellingsOf(served))
          for (const member of literalMember(flow, value, name))
            for (const handler of handlersOf(flow, member)) this.#offer(served, name, handler, server.file);
        return;
      }
      const types = typesOf(flow, value).filter(
        (it) => flow.snapshot.declarationAt(it)?.kind !== "interface",
      );
      for (const type of types) await this.#class(served, type);
      if (types.length > 0) return;
    }
  }

  /** Each method from the nearest class that has it, unless that is generated. */
  async #class(served: Service[], type: Site): Promise<void> {
    const { snapshot } = this.#flow;
    const names = spellingsOf(served);
    const files = filesWithAny(snapshot, "structure", [...names].map(TERMS.method));
    for (const owner of hierarchyOf(this.#flow, type)) {
      if (await isStub(snapshot, owner.file)) continue;
      const methods = this.#membersOf(owner, files).filter((it) =>
        names.has(snapshot.declarationAt(it)?.name ?? ""),
      );
      for (const method of methods) this.#method(served, method);
      for (const method of methods) names.delete(snapshot.declarationAt(method)?.name ?? "");
    }
  }

  /** Go's methods, C++'s definitions and the parts of a C# class may lie in other files. */
  #membersOf(type: Site, files: IndexedFile[]): Site[] {
    const { snapshot } = this.#flow;
    const { language, path } = type.file;
    if (language !== "go" && language !== "cpp" && language !== "csharp")
      return this.#flow.membersOf(type).filter((it) => !isType(snapshot.declarationAt(it)?.kind ?? "class"));
    const name = snapshot.declarationAt(type)?.name;
    const isWhole = language === "csharp" && !this.#flow.hasModifier(type, "partial");
    return (isWhole ? [type.file] : files)
      .filter(
        (file) =>
          file.language === language && (language === "cpp" || folderOf(file.path) === folderOf(path)),
      )
      .flatMap((file) =>
        snapshot
          .declarations(file)
          .flatMap(({ container }, declaration) =>
            container?.split(".").at(-1) === name ? { file, declaration } : [],
          ),
      );
  }

  #decorated(method: Site): void {
    const flow = this.#flow;
    const { name = "", container = "" } = flow.snapshot.declarationAt(method) ?? {};
    for (const decorator of flow.decoratorsOf(method)) {
      const call = flow.callAt(decorator);
      if (!call || !METHOD_DECORATORS.includes(call.name)) continue;
      const [service, rpc] = call.positional;
      const served = service ? this.#services.given(service) : this.#services.named(container);
      this.#offer(served, textOf(flow, rpc) ?? name, declaredHandler(flow, method), method.file);
    }
  }

  #method(served: Service[], method: Site): void {
    const name = this.#flow.snapshot.declarationAt(method)?.name ?? "";
    this.#offer(served, name, declaredHandler(this.#flow, method), method.file);
  }

  #offer(served: Service[], spelling: string, handler: Handler, user: IndexedFile): void {
    const place = placeOf(this.#flow, handler);
    for (const named of this.#services.methods(served, spelling, user))
      this.#offers.set(`${named.scope} ${named.name} ${place.file} ${place.line}`, {
        ...named,
        ...place,
        handlers: [handler],
      });
  }
}

const rustModule = ({ name }: Service) => `${snakeCase(name)}_server`;

const spellingsOf = (services: Service[]) =>
  new Set(services.flatMap(({ methods }) => [...methods.values()].flatMap(spellingsOfMethod)));
