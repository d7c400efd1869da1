// The classes that markup calls by name: view components and tag helpers.
import { groupBy } from "../../../base/groups.ts";
import { cached } from "../../../base/remember.ts";
import type { Tag } from "../../../extract/languages/templates/razor/lifter.ts";
import { TERMS } from "../../../extract/terms.ts";
import type { Site } from "../../../link/bind/index.ts";
import { hierarchyOf } from "../../../link/flow/classes.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { textOf } from "../../../link/flow/strings.ts";
import { importFilesOf } from "../../../link/resolvers/razor.ts";
import { closestTo } from "../../../store/closest.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import { attributesNamed } from "../../http/frameworks/aspnet/attributes.ts";
import { projectOf } from "../../http/frameworks/aspnet/projects.ts";
import { baseNames, isConcrete, nameOf, typesIn, withSubtypes } from "../../http/frameworks/classes.ts";
import { methodOf } from "../../reading/handlers.ts";

const ADDED = /@addTagHelper[ \t]+[^\s,]+ ?, ?([\w.-]+)/g;

/** Markup spells `PriceTag` as `price-tag`. */
const plain = (name: string) => name.replaceAll("-", "").toLowerCase();

function classesMentioning(flow: Flow, names: string[]): Site[] {
  const files = filesWithAny(flow.snapshot, "structure", names.map(TERMS.mention));
  return withSubtypes(flow, typesIn(flow, files)).filter((type) => isConcrete(flow, type));
}

/** Undefined unless the class is a view component. */
export function componentNameOf(flow: Flow, type: Site): string | undefined {
  const [attribute] = attributesNamed(flow, type, "ViewComponent");
  const name = nameOf(flow, type);
  if (!attribute && ![name, ...baseNames(flow, type)].some((it) => it.endsWith("ViewComponent")))
    return undefined;
  return (
    (attribute && textOf(flow, flow.option(attribute, "Name"))) ?? name.replace(/(?<=.)ViewComponent$/, "")
  );
}

export class ViewComponents {
  readonly #flow: Flow;
  readonly #byName: Map<string, Site[]>;

  constructor(flow: Flow) {
    this.#flow = flow;
    this.#byName = groupBy(classesMentioning(flow, ["ViewComponent", "IViewComponentResult"]), (type) =>
      plain(componentNameOf(flow, type) ?? ""),
    );
    this.#byName.delete("");
  }

  named(from: IndexedFile, name: string): Site[] {
    return closestTo(from, this.#byName.get(plain(name)) ?? []);
  }

  methodOf(type: Site): Site | undefined {
    return methodOf(this.#flow, type, "InvokeAsync") ?? methodOf(this.#flow, type, "Invoke");
  }
}

interface Target {
  type: Site;
  tag: string;
  /** Each is a name, `prefix*`, or `[name=value]`. */
  required: string[];
  needsParent: boolean;
}

export class TagHelpers {
  readonly #flow: Flow;
  readonly #byTag: Map<string, Target[]>;
  readonly #texts: ReadonlyMap<IndexedFile, string>;
  readonly #added = new Map<IndexedFile, string[]>();

  constructor(flow: Flow, texts: ReadonlyMap<IndexedFile, string>) {
    this.#texts = texts;
    this.#flow = flow;
    const helpers = classesMentioning(flow, ["TagHelper", "ITagHelper", "TagHelperContext"]).filter((type) =>
      baseNames(flow, type).some((base) => base.endsWith("TagHelper")),
    );
    this.#byTag = groupBy(
      helpers.flatMap((type) => targetsOf(flow, type)),
      ({ tag }) => plain(tag),
    );
  }

  on({ name, attributes }: Tag): Target[] {
    const has = (required: string) => {
      const [, wanted = "", operator, value = ""] =
        /^\[?([^\]=^$]*)(?:([$^]?)=['"]?([^\]'"]*))?/.exec(required) ?? [];
      if (wanted.endsWith("*"))
        return [...attributes.keys()].some((it) => it.startsWith(wanted.slice(0, -1)));
      const given = attributes.get(wanted);
      if (given === undefined || operator === undefined) return given !== undefined;
      return operator === "" ? given === value : given[operator === "^" ? "startsWith" : "endsWith"](value);
    };
    const targets = [plain(name), "*"].flatMap((tag) => this.#byTag.get(tag) ?? []);
    return targets.filter(({ required }) => required.every(has));
  }

  /** Whether an `@addTagHelper` that applies to a view names the helper's assembly. */
  isAddedTo(view: IndexedFile, { file }: Site): boolean {
    const { snapshot } = this.#flow;
    const assemblies = cached(this.#added, view, () =>
      [view, ...importFilesOf(snapshot, view)].flatMap((it) =>
        Array.from(this.#texts.get(it)?.matchAll(ADDED) ?? [], ([, assembly = ""]) => assembly),
      ),
    );
    const folder = projectOf(this.#flow, file);
    return assemblies.some((assembly) => {
      if (snapshot.fileAt(`${folder}${assembly}.csproj`)) return true;
      // An assembly may be named otherwise than its project file.
      const isOthers =
        /^Microsoft\./.test(assembly) || snapshot.filesMatching(`/${assembly}.csproj`).length > 0;
      return (
        !isOthers &&
        this.#flow.binder.module(file).namespaces.some((it) => `${it}.`.startsWith(`${assembly}.`))
      );
    });
  }

  /** The properties that a tag's attributes set. */
  propertiesSetBy({ attributes }: Tag, type: Site): Site[] {
    const flow = this.#flow;
    const given = new Set([...attributes.keys()].map(plain));
    return hierarchyOf(flow, type)
      .flatMap((owner) => flow.membersOf(owner))
      .filter((member) => {
        if (flow.snapshot.declarationAt(member)?.kind !== "field" || !flow.hasModifier(member, "public"))
          return false;
        const [renamed] = attributesNamed(flow, member, "HtmlAttributeName");
        return given.has(plain(textOf(flow, renamed?.positional[0]) ?? nameOf(flow, member)));
      });
  }
}

function targetsOf(flow: Flow, type: Site): Target[] {
  const attributes = attributesNamed(flow, type, "HtmlTargetElement");
  if (attributes.length === 0)
    return [{ type, tag: nameOf(flow, type).replace(/TagHelper$/, ""), required: [], needsParent: false }];
  return attributes.map((call) => {
    const [tag, required] = [call.positional[0], flow.option(call, "Attributes")];
    return {
      type,
      tag: tag ? (textOf(flow, tag) ?? "") : "*",
      required: required ? (textOf(flow, required) ?? "").split(",").map((it) => it.trim()) : [],
      needsParent: flow.option(call, "ParentTag") !== undefined,
    };
  });
}
