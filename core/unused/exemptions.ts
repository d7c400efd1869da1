// Says why a declaration may be in use although nothing in the workspace names it.

import type { LeftOutReason } from "../api/unused.ts";
import { cached } from "../base/remember.ts";
import { WHOLE_MODULE } from "../extract/code.ts";
import { rulesOf } from "../impact/languages.ts";
import { dialectOf } from "../link/bind/dialects.ts";
import type { Site } from "../link/bind/index.ts";
import type { Flow } from "../link/flow/flow.ts";
import {
  CONVENTIONS,
  INERT_DECORATORS,
  INJECTING_DECORATORS,
  MIGRATIONS,
  PLAIN_BASES,
} from "./conventions.ts";
import { holdsMembers, type Subject } from "./subject.ts";

/** Elsewhere a default export is what a framework or a tool takes from a file that it finds by itself. */
const IMPORTED_BY_HAND = /(?:^|\/)(?:components|hooks|utils|helpers)\/(?!.*\b(?:pages|routes|app)\/)/;

export class Exemptions {
  readonly #flow: Flow;
  readonly #outsideBases = new Map<Subject, string[]>();

  constructor(flow: Flow) {
    this.#flow = flow;
  }

  of(subject: Subject): LeftOutReason | undefined {
    const { name, kind, file, family, owner, exported, sites } = subject;
    const { loaded, names, hooks } = CONVENTIONS[family] ?? {};
    const isMember = kind === "method" || kind === "field" || (owner !== undefined && holdsMembers(owner));
    if (/^(?:w?[mM]ain|WinMain|init|_+)$/.test(name)) return "entry-point";
    // MyBatis Generator leaves no other mark.
    if (owner?.name === "GeneratedCriteria" || owner?.members.some((it) => it.name === "GeneratedCriteria"))
      return "generated";
    if (MIGRATIONS.test(file.path) || ((exported || family === "ruby") && loaded?.test(file.path)))
      return "framework";
    if (file.language === "astro" && (exported || name === "Props")) return "framework";
    if (/^__\w+__$/.test(name) || (isMember ? hooks : exported ? names : undefined)?.test(name))
      return "framework";
    if (owner && dialectOf(file.language).constructors(owner.name).includes(name)) return "framework";
    if (this.#isData(subject)) return "data";
    if (this.#isPatch(subject) || sites.some((site) => this.#flow.hasModifier(site, "override")))
      return "override";
    const decorators = sites.flatMap((site) => this.#decoratorsOf(site));
    if (decorators.length > 0) return decorators.includes("Override") ? "override" : "decorated";
    if (kind === "method") return this.#ofMethod(subject);
    if (!IMPORTED_BY_HAND.test(file.path) && isDefaultExport(this.#flow, subject)) return "entry-point";
    return holdsMembers(subject) && this.#isCollected(subject) ? "framework" : undefined;
  }

  isDecorated({ sites }: Subject): boolean {
    return sites.some((site) => this.#decoratorsOf(site).some((name) => name !== "Override"));
  }

  /** Whether it is added to a library's own module or class. In Ruby, such a class is not named like its file. */
  #isPatch(subject: Subject): boolean {
    const { owner, family, name, file, site, parent } = subject;
    if (owner) return this.#isPatch(owner);
    if (family === "javascript") return parent !== undefined || subject.kind === "module";
    if (family !== "ruby" || !holdsMembers(subject) || this.#flow.writtenBasesOf(site).length > 0)
      return false;
    return !file.path.replaceAll("_", "").includes(name.toLowerCase());
  }

  /** What is serialised, iterated over or handed to a library as a whole. */
  #isData({ name, kind, family, file, owner, exported, site }: Subject): boolean {
    if (kind === "method" && family === "jvm") return exported && /^(?:get|set|is)[A-Z]/.test(name);
    if (kind === "method") return name.endsWith("=") || (family === "javascript" && owner?.kind !== "class");
    if (owner?.kind === "enum" || (owner && !holdsMembers(owner) && owner.node.kind !== "function"))
      return true;
    if (kind === "field") return exported || family === "python" || !owner || this.isManaged(owner);
    if (kind !== "constant" && kind !== "variable") return false;
    if (owner && holdsMembers(owner))
      return family === "python" || (family !== "jvm" && this.isManaged(owner));
    // Go's enumerations are constants, whose values may depend on their places.
    return (
      file.language === "svelte" ||
      (family === "go" && kind === "constant" && this.#flow.isTyped(this.#flow.valueOf(site)))
    );
  }

  #ofMethod({ site, owner, family, exported }: Subject): LeftOutReason | undefined {
    const { binder } = this.#flow;
    // Objective-C marks no override, and its runtime sends messages by name.
    if (site.file.language === "objc") return "framework";
    if (binder.overridden(site).length > 0 || binder.extensionOf(site)?.bases.length) return "override";
    // Only there can a base call a private method.
    if (!owner || (!exported && family !== "ruby" && family !== "python" && family !== "php"))
      return undefined;
    if (this.#decoratorsOf(owner.site).some((name) => !INJECTING_DECORATORS.test(name))) return "decorated";
    const { quietBases, marksOverrides, types } = CONVENTIONS[family] ?? {};
    const bases = this.#basesOutside(owner);
    if (family === "csharp" && types?.test(owner.name)) return "framework";
    // Scala asks for `override` only where the base has a body.
    if (marksOverrides && site.file.language !== "scala")
      return family === "csharp" && bases.some((name) => /^I[A-Z]|Hub|Controller/.test(name))
        ? "override"
        : undefined;
    const isRailsController = family === "ruby" && owner.name.endsWith("Controller");
    if (isRailsController && exported) return "framework";
    return /(?:Mixin|Adapter)$/.test(owner.name) || bases.some((name) => !quietBases?.test(name))
      ? "override"
      : undefined;
  }

  /** Whether a container or a registry may find a type by its name or its base. */
  #isCollected(type: Subject): boolean {
    const { family, file, name, kind, site } = type;
    if (CONVENTIONS[family]?.types?.test(name) || this.#flow.hasModifier(site, "partial")) return true;
    if (!rulesOf(file.language).findsClassesByName || kind === "interface" || kind === "enum") return false;
    const outside = this.#basesOutside(type);
    if (outside.length > 0) return !outside.every((base) => PLAIN_BASES.test(base));
    return this.#flow.writtenBasesOf(site).length > 0;
  }

  /** Whether a library has a say in it, as a base or a decorator. */
  isManaged(type: Subject): boolean {
    return this.#basesOutside(type).length > 0 || this.isDecorated(type);
  }

  #decoratorsOf(site: Site): string[] {
    const names = this.#flow.decoratorsOf(site).map((decorator) => this.#flow.calledNameAt(decorator));
    return names.filter((name) => !INERT_DECORATORS.test(name));
  }

  /** The last names of the bases, however far up, that the workspace does not declare. */
  #basesOutside(type: Subject): string[] {
    return cached(this.#outsideBases, type, () => {
      const flow = this.#flow;
      const inside = flow.binder
        .ancestors(type.site)
        .flatMap((base) => (base.kind === "instance" ? base.site : []));
      return [...type.sites, ...inside]
        .flatMap((site) => flow.writtenBasesOf(site))
        .filter(({ file, expr }) => !flow.binder.evaluate(file, expr).some(({ kind }) => kind === "instance"))
        .map((base) => flow.calledNameAt(flow.declaredTypeAt(base) ?? base))
        .filter((name) => !/^(?:ABC|Generic|Protocol|object)$/.test(name));
    });
  }
}

export function isDefaultExport({ binder }: Flow, { file, family, site, owner }: Subject): boolean {
  if (family !== "javascript" || owner) return false;
  return ["default", WHOLE_MODULE].some((name) => {
    const value = binder.code(file).exports.get(name);
    return (
      value !== undefined &&
      binder.named(file, value).some((it) => it.file === file && it.declaration === site.declaration)
    );
  });
}
