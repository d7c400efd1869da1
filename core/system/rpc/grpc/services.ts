import { addTo } from "../../../base/groups.ts";
import { cached } from "../../../base/remember.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { textsOf } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { lowerFirst, snakeCase } from "../../naming.ts";
import type { Offer } from "../../wiring/types.ts";
import { PROVEN, plainName, possible, upperFirst } from "../common.ts";
import { type Role, SPELLINGS } from "./table.ts";

/** Copies of one `.proto` file give one service. */
export interface Service {
  name: string;
  package: string;
  /** By their `plainName`. */
  methods: Map<string, string>;
}

/** How a committed stub declares a service, for one whose `.proto` file is elsewhere. */
const STUB_TYPES = [
  { language: "go", kind: "interface", name: /^(?!Unimplemented|Unsafe)([A-Z][A-Za-z\d]*)Client$/ },
  { language: "python", kind: "class", name: /^(\w+)Servicer$/ },
];

export const spellingsOfMethod = (name: string) => [
  name,
  upperFirst(name),
  lowerFirst(name),
  snakeCase(name),
];

/** The workspace's services, found by the names that generated code gives them. */
export class Services {
  readonly offers: Offer[] = [];
  readonly #flow: Flow;
  readonly #byName = new Map<string, Service[]>();
  readonly #bySpelling = new Map<Role, Map<string, string[]>>();
  readonly #packages = new Map<IndexedFile, Promise<string>>();
  readonly #named = new Map<IndexedFile, Service[]>();

  constructor(flow: Flow) {
    this.#flow = flow;
  }

  get all(): Service[] {
    return [...this.#byName.values()].flat();
  }

  /** Add the `.proto` files before the stubs. */
  async add(file: IndexedFile): Promise<void> {
    const { snapshot } = this.#flow;
    const stub = STUB_TYPES.find(({ language }) => language === file.language);
    for (const [declaration, type] of snapshot.declarations(file).entries()) {
      const name =
        type.kind === (stub?.kind ?? "interface") && (stub ? stub.name.exec(type.name)?.[1] : type.name);
      if (!name || (stub && this.#byName.has(name))) continue;
      const inPackage = stub ? "" : await this.#packageOf(file);
      const service = this.#byName.get(name)?.find((it) => it.package === inPackage) ?? {
        name,
        package: inPackage,
        methods: new Map(),
      };
      if (!this.#byName.get(name)?.includes(service)) addTo(this.#byName, name, service);
      for (const member of this.#flow.membersOf({ file, declaration })) {
        const { name: method = "", line = 1 } = snapshot.declarationAt(member) ?? {};
        service.methods.set(plainName(method), method);
        this.offers.push({ ...namedBy(service, method), ...PROVEN, file: file.path, line, handlers: [] });
      }
    }
  }

  #packageOf(file: IndexedFile): Promise<string> {
    return cached(this.#packages, file, async () => {
      const text = (await this.#flow.snapshot.read(file)) ?? "";
      return /(?:^|;)[ \t]{0,16}package[ \t]+([\w.]+)/m.exec(text)?.[1] ?? "";
    });
  }

  /** Names that a file which uses a service in some role must mention. */
  signs(role: Role): string[] {
    return [...this.#spellings(role).keys()].flatMap((it) => it.split(".", 1));
  }

  /** The services that a name, such as `CartClient` or `Cart.Stub`, stands for in some role. */
  spelt(role: Role, value: Origin): Service[] {
    const flow = this.#flow;
    const name = flow.nameAt(value);
    const holder = flow.memberAt(flow.declaredTypeAt(value) ?? value)?.holder;
    const spellings = this.#spellings(role);
    const qualified = holder && spellings.get(`${flow.nameAt(holder)}.${name}`);
    return (qualified ?? spellings.get(name) ?? []).flatMap((it) => this.named(it));
  }

  clientsNamedIn(file: IndexedFile): Service[] {
    return cached(this.#named, file, () => {
      const values = this.#flow.code(file).values();
      return [...new Set(values.flatMap((it) => this.spelt("client", it)))];
    });
  }

  named(name: string): Service[] {
    return this.#byName.get(name.slice(name.lastIndexOf(".") + 1)) ?? [];
  }

  /** The services that an argument means: a definition, or a name in a string. */
  given(value: Origin | undefined): Service[] {
    if (!value) return [];
    const flow = this.#flow;
    const defined = [value, ...flow.origins(value)].flatMap((it) => this.spelt("definition", it));
    if (defined.length > 0) return [...new Set(defined)];
    // ts-proto's constant, in case its file is not committed.
    const constant = plainName(flow.nameAt(value));
    const byConstant = constant.endsWith("name")
      ? this.all.filter(
          ({ name }) => constant.replace(/(?:service)?name$/, "") === plainName(name).replace(/service$/, ""),
        )
      : [];
    return byConstant.length > 0 ? byConstant : textsOf(flow, value).flatMap((text) => this.named(text));
  }

  /** The RPCs that a method's name means. Of services of one name, as in `v1` and `v2`, the imports choose. */
  methods(services: readonly Service[], spelling: string, user: IndexedFile) {
    const plain = plainName(spelling);
    const fitting = [...new Set(services)].flatMap((service) => {
      const method = service.methods.get(plain) ?? service.methods.get(plain.replace(/async$/, ""));
      return method ? { service, method } : [];
    });
    const fits = fitting.length > 1 ? fitting.map(({ service }) => this.#fit(service, user)) : [0];
    const best = fitting.filter((_, at) => fits[at] === Math.max(...fits));
    const sureness = best.length > 1 ? possible("ambiguous") : PROVEN;
    return best.map(({ service, method }) => ({ ...namedBy(service, method), ...sureness }));
  }

  /** How many words of a service's package a file's imports have. */
  #fit(service: Service, user: IndexedFile): number {
    const { imports, namespaces } = this.#flow.binder.module(user);
    const text = [...imports.map((it) => it.specifier), ...namespaces].join(" ");
    const words = new Set(plainName(text).split(/\W+/));
    return plainName(service.package)
      .split(".")
      .filter((word) => words.has(word)).length;
  }

  #spellings(role: Role): Map<string, string[]> {
    return cached(this.#bySpelling, role, () => {
      const spellings = new Map<string, string[]>();
      for (const name of this.#byName.keys())
        for (const pattern of SPELLINGS[role]) addTo(spellings, pattern.replace("*", upperFirst(name)), name);
      return spellings;
    });
  }
}

const namedBy = (service: Service, method: string) =>
  ({ kind: "rpc", space: "grpc", scope: service.package, name: `${service.name}.${method}` }) as const;
