import type { Language } from "../../../../base/languages.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import type { Sending } from "../libraries/library.ts";

/**
 * A client with which tests call their own application. It comes from a fixture or a base class, so that it seldom
 * has a type, and is known by how it is spelt.
 */
export interface TestClient {
  name: string;
  languages: readonly Language[];
  /** By the name of the method or function that is called. */
  calls: Readonly<Record<string, Sending>>;
  /** What must stand before the call, as `spellingOf` gives it. */
  after: RegExp;
  /** What may stand there too, though other objects are named alike. */
  mayBeAfter?: RegExp;
  /** If given, the file must mention one of these names. */
  signs?: string;
  /** Names that give the client a base path. In a file that mentions one, the start of each path is unknown. */
  bases?: string;
  /** It takes `bills/7` for `/bills/7`. */
  addsSlash?: true;
  /** It follows redirects unless it is told not to. */
  followsRedirects?: true;
  /** It talks to a server, which may be written in any language. */
  isRemote?: true;
}

const MAX_LINKS = 24;

/**
 * The chain before a call, without arguments: `this.actingAs()` for `$this->actingAs($user)->put(…)`. `self` is
 * spelt `this`. There is one spelling as it is written, and one for what each variable at its start was given.
 */
export function spellingsOf(flow: Flow, call: Call): string[] {
  const links: string[] = [];
  const spellings: string[] = [];
  let value = call.receiver;
  for (let step = 0; value && step < MAX_LINKS; step++) {
    const inner = flow.callAt(value);
    const member = flow.memberAt(value);
    if (inner) links.unshift(`${inner.name}()`);
    else if (member) links.unshift(member.name);
    else {
      const name = flow.isSelf(value) ? "this" : flow.nameAt(value).replace(/^[$@]/, "") || "?";
      spellings.push([name, ...links].join("."));
      value = flow.madeBy(value);
      if (!value) return spellings;
      continue;
    }
    value = inner ? inner.receiver : member?.holder;
  }
  return [...spellings, links.join(".")];
}
