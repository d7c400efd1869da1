import { addTo, groupBy } from "../../../../base/groups.ts";
import { cached } from "../../../../base/remember.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { closestTo } from "../../../../store/closest.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { RouteContext } from "../../framework.ts";
import { ASSUMED } from "../../paths.ts";
import type { Router } from "../../route-tree.ts";
import { isInTest } from "../classes.ts";

export const JVM = ["java", "kotlin"] as const;
/** The name's second part is a profile. */
export const APPLICATION_FILE =
  /(?:^|\/)(?:application|bootstrap|microprofile-config)(-[\w-]+)?\.(?:properties|ya?ml)$/;
const INTEGRATION_TESTS = /(^|\/)src\/it\/resources\//;
const ENTRY = /^( *)["']?([\w.%-]+)["']? ?[=:](.*)$/;
const PLACEHOLDER = /\\?\$\{([\w.-]+)(?::([^${}]*))?\}/g;
const MAX_LINE = 300;
const MAX_NESTING = 4;
/** For one path. Settings that each name several others multiply. */
const MAX_PLACEHOLDERS = 32;

/** A part of the path that something outside the controllers sets. */
export interface Prefix {
  file: IndexedFile;
  line: number;
  prefix: string;
}

interface Setting extends Prefix {
  key: string;
  /** It holds only while some profile is active. */
  isOptional: boolean;
}

/** The folder of the Maven or Gradle module that a file is in. */
export function moduleOf({ path }: IndexedFile): string {
  const at = `/${path}`.search(/\/src\/(?![^/]*\/src\/)/);
  return at < 0 ? path.slice(0, path.lastIndexOf("/") + 1) : path.slice(0, at);
}

/** A context path is a deployment's option, so one that cannot be read is taken to be empty. */
export const asOption = (prefix: string) => prefix.replaceAll(HOLE, "") + ASSUMED;

/** Keys are the same in any case, and with or without hyphens. */
const plain = (key: string) => key.toLowerCase().replace(/[-_]/g, "");

/** The applications among a workspace's modules, and their settings. */
export class Modules {
  readonly #context: RouteContext;
  readonly #settings = new Map<string, Setting[]>();
  /** One file of each module that can be started. */
  readonly #applications = new Map<string, { file: IndexedFile }>();
  readonly #servers = new Map<string, string[]>();

  /** `starters` are source files that show their module to be an application, and `more` are files of settings with other names. */
  constructor(
    context: RouteContext,
    starters: readonly IndexedFile[],
    more: RouteContext["configFiles"] = new Map(),
  ) {
    this.#context = context;
    for (const file of starters) if (!isInTest({ file })) this.#applications.set(moduleOf(file), { file });
    for (const [file, text] of new Map([...context.configFiles, ...more])) {
      if (
        !(APPLICATION_FILE.test(file.path) || more.has(file)) ||
        isInTest({ file }) ||
        INTEGRATION_TESTS.test(file.path)
      )
        continue;
      const settings = settingsIn(file, text);
      for (const setting of settings) addTo(this.#settings, setting.key, setting);
      if (APPLICATION_FILE.test(file.path) || settings.some(({ key }) => key.startsWith("server.")))
        this.#applications.set(moduleOf(file), { file });
    }
  }

  /** The modules that serve a file's routes: its own, or for a library the nearest applications. */
  serversOf(file: IndexedFile): string[] {
    const own = moduleOf(file);
    return cached(this.#servers, own, () => {
      const nearest = this.#applications.has(own) ? [] : closestTo(file, [...this.#applications.values()]);
      return nearest.length > 0 ? nearest.map((it) => moduleOf(it.file)) : [own];
    });
  }

  /** The first of some settings that a file's application has. A deployment can change it, so it is only assumed. */
  setting(file: IndexedFile, ...keys: string[]): Prefix[] {
    const all = groupBy(
      keys.flatMap((key) => this.#settings.get(plain(key)) ?? []),
      (it) => moduleOf(it.file),
    );
    const found = this.serversOf(file).map((module) => {
      const settings = all.get(module) ?? [];
      const always = settings.find(({ isOptional }) => !isOptional);
      if (always || !settings[0]) return always;
      const isEverywhere =
        settings.length > 1 && settings.every(({ prefix }) => prefix === settings[0]?.prefix);
      return isEverywhere ? settings[0] : { ...settings[0], prefix: `${ASSUMED}` };
    });
    const [first] = found.filter((it) => it !== undefined);
    if (!first) return [];
    if (found.some((it) => it?.prefix !== first.prefix)) return [{ ...first, prefix: ASSUMED }];
    const prefix = first.prefix.replace(/\/?\*$/, "");
    return /^\/?$/.test(prefix) ? [] : [{ ...first, prefix: asOption(this.filled(file, prefix, 1)) }];
  }

  /** `${api.prefix:/api}` is a setting with a default. */
  filled(file: IndexedFile, path: string, depth = 0, budget = { placeholders: MAX_PLACEHOLDERS }): string {
    return path.replace(PLACEHOLDER, (_, name: string, fallback?: string) => {
      if (budget.placeholders-- <= 0) return HOLE + ASSUMED;
      const servers = this.serversOf(file);
      const own = this.#settings.get(plain(name))?.filter((it) => servers.includes(moduleOf(it.file))) ?? [];
      const setting =
        own.find(({ isOptional }) => !isOptional) ?? (fallback === undefined ? own[0] : undefined);
      const value = setting?.prefix ?? fallback ?? this.#context.flow.configured.valueOf(file, name) ?? HOLE;
      return (depth < MAX_NESTING ? this.filled(file, value, depth + 1, budget) : HOLE) + ASSUMED;
    });
  }

  /** A router below some prefixes, outermost first. */
  routerUnder(prefixes: readonly Prefix[]): Router {
    const { tree } = this.#context;
    let id = "jvm";
    return prefixes.reduce((parent, { file, line, prefix }) => {
      id += ` ${file.id}:${line} ${prefix}`;
      const router = tree.router(id);
      router.defaultMount = { parent, prefix, file, line };
      return router;
    }, tree.router(id));
  }
}

/** Both formats have a line for each setting. In YAML, each document after the first is for some profile. */
function settingsIn(file: IndexedFile, text: string): Setting[] {
  const around: { indent: number; name: string }[] = [];
  const isYaml = !file.path.endsWith(".properties");
  let isOptional = !!APPLICATION_FILE.exec(file.path)?.[1];
  let hasEntries = false;
  return text.split("\n").flatMap((line, at) => {
    isOptional ||= hasEntries && /^#?---\s*$/.test(line);
    const [, spaces = "", name, rest = ""] = (line.length <= MAX_LINE && ENTRY.exec(line.trimEnd())) || [];
    if (!name) return [];
    hasEntries = true;
    while (around.length > 0 && (!isYaml || spaces.length <= (around.at(-1)?.indent ?? 0))) around.pop();
    around.push({ indent: spaces.length, name });
    const value = rest.split(" #", 1).join().trim();
    // Quarkus writes a profile before the key.
    const key = plain(around.map((it) => it.name).join(".")).replace(/^%prod\./, "");
    const prefix = value.replace(/^["']|["']$/g, "");
    return value || !isYaml ? { file, line: at + 1, key, prefix, isOptional } : [];
  });
}
