import { roleOf } from "../../../base/file-role.ts";
import { addTo } from "../../../base/groups.ts";
import { JAVASCRIPT } from "../../../base/languages.ts";
import { cached } from "../../../base/remember.ts";
import type { Expr } from "../../../extract/code.ts";
import { TERMS } from "../../../extract/terms.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import type { Origin } from "../../bind/index.ts";
import type { Flow } from "../flow.ts";

/** What is assigned to these can be used in every script or component. */
const SHARED = ["window", "globalThis", "global", "prototype", "globalProperties"];
/** Nuxt imports what these folders export into every file. */
const AUTO_IMPORTED = /(^|\/)(composables|utils)\/[^/]+$/;

/** Finds the values that statements give to members and to JavaScript's globals. */
export class Assignments {
  readonly #flow: Flow;
  readonly #members = new Map<IndexedFile, Map<string, Expr[]>>();
  readonly #globals = new Map<string, Origin[]>();
  #sharing: Set<IndexedFile> | undefined;

  constructor(flow: Flow) {
    this.#flow = flow;
  }

  /** What `holder.name = value` assigns in the holder's own file. */
  toMember({ file, expr }: Origin, name: string): Origin[] {
    return (this.#assignedIn(file).get(`${expr}.${name}`) ?? []).map((value) => ({ file, expr: value }));
  }

  /** `window.name = value` and the like, anywhere in the repository of `user`. */
  globals(user: IndexedFile, name: string): Origin[] {
    if (!JAVASCRIPT.includes(user.language)) return [];
    return cached(this.#globals, `${user.repo}\0${name}`, () => {
      const { snapshot } = this.#flow;
      const having = (...terms: string[]) =>
        filesWithAny(snapshot, "structure", terms).filter(
          ({ repo, language, path }) =>
            repo === user.repo && JAVASCRIPT.includes(language) && roleOf(path) !== "test",
        );
      this.#sharing ??= new Set(filesWithAny(snapshot, "structure", SHARED.map(TERMS.mention)));
      const assigned = having(TERMS.mention(name))
        .filter((file) => this.#sharing?.has(file))
        .flatMap((file) => (this.#assignedIn(file).get(name) ?? []).map((expr) => ({ file, expr })));
      const functions = having(TERMS.type("window")).flatMap((file) => this.#windowFunctions(file, name));
      const exported = having(TERMS.export(name))
        .filter(({ path }) => AUTO_IMPORTED.test(path))
        .flatMap((file) => ({ file, expr: this.#flow.code(file).facts.exports.get(name) ?? 0 }));
      return [...assigned, ...functions, ...exported];
    });
  }

  #windowFunctions(file: IndexedFile, name: string): Origin[] {
    return this.#flow
      .code(file)
      .facts.extensions.flatMap((it) => (it.name === "window" ? it.members : []))
      .map((declaration) => ({ file, declaration }))
      .filter((site) => this.#flow.snapshot.declarationAt(site)?.name === name)
      .map((site) => this.#flow.valueOf(site));
  }

  /** By the holder's expression and the member's name, and for a global by its name alone. */
  #assignedIn(file: IndexedFile): Map<string, Expr[]> {
    return cached(this.#members, file, () => {
      const code = this.#flow.code(file);
      const { written } = code.facts;
      const assigned = new Map<string, Expr[]>();
      for (const [target, values] of written) {
        const member = code.expressionAt(target);
        if (member.kind !== "member" || code.expressionAt(member.of).kind === "self") continue;
        // The holder may be known by its declared type, or be cast to one.
        const holders = [member.of, ...(written.get(member.of) ?? [])];
        const keys = holders.map((holder) => `${holder}.${member.name}`);
        if (holders.some((holder) => SHARED.includes(code.nameAt(holder)))) keys.push(member.name);
        for (const key of keys) for (const value of values) addTo(assigned, key, value);
      }
      return assigned;
    });
  }
}
