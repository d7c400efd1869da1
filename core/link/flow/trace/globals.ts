import { roleOf } from "../../../base/file-role.ts";
import { JAVASCRIPT } from "../../../base/languages.ts";
import { cached, once } from "../../../base/remember.ts";
import { TERMS } from "../../../extract/terms.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import type { Origin } from "../../bind/index.ts";
import { allAssignmentsNamed, objectsBehind } from "../assignments.ts";
import type { Flow } from "../flow.ts";

/** What is assigned to these can be used in every script or component. */
const SHARED = ["window", "globalThis", "global", "prototype", "globalProperties"];
/** Nuxt imports what these folders export into every file. */
const AUTO_IMPORTED = /(^|\/)(composables|utils)\/[^/]+$/;

/** Finds the values that statements give to JavaScript's globals. */
export class Globals {
  readonly #flow: Flow;
  readonly #globals = new Map<string, Origin[]>();
  readonly #sharing = once(
    () => new Set(filesWithAny(this.#flow.snapshot, "structure", SHARED.map(TERMS.mention))),
  );

  constructor(flow: Flow) {
    this.#flow = flow;
  }

  /** `window.name = value` and the like, anywhere in the repository of `user`. */
  named(user: IndexedFile, name: string): Origin[] {
    if (!JAVASCRIPT.includes(user.language)) return [];
    return cached(this.#globals, `${user.repo}\0${name}`, () => {
      const { snapshot } = this.#flow;
      const having = (...terms: string[]) =>
        filesWithAny(snapshot, "structure", terms).filter(
          ({ repo, language, path }) =>
            repo === user.repo && JAVASCRIPT.includes(language) && roleOf(path) !== "test",
        );
      const assigned = having(TERMS.mention(name))
        .filter((file) => this.#sharing().has(file))
        .flatMap((file) => this.#assignedIn(file, name));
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

  #assignedIn(file: IndexedFile, name: string): Origin[] {
    const flow = this.#flow;
    return allAssignmentsNamed(flow, file, name).flatMap(({ holder, value }) =>
      objectsBehind(flow, holder).some((it) => SHARED.includes(flow.nameAt(it))) ? value : [],
    );
  }
}
