import type { CallOptions, Workspace, WorkspaceOptions } from "./api/index.ts";
import { RepociteError } from "./base/errors.ts";
import { namedWording } from "./base/wording.ts";
import type { Operation } from "./operations/operation.ts";
import type { Host } from "./operations/session/host.ts";
import { perform } from "./operations/session/perform.ts";
import { Session } from "./operations/session/session.ts";
import { OPERATIONS } from "./operations/table.ts";

const WORDS = namedWording((name) => `\`${name}()\``);

const sessions = new WeakMap<Workspace, Session>();

/** The library's front end: the table of operations as methods. */
export function createWorkspace(host: Host, options: WorkspaceOptions = {}): Workspace {
  const session = new Session(host, options.discovery);
  const methods = Object.entries(OPERATIONS).map(([name, operation]) => [
    name,
    methodFor(session, operation),
  ]);
  const workspace: Workspace = { ...Object.fromEntries(methods), close: () => session.close() };
  sessions.set(workspace, session);
  return workspace;
}

/** Lets a server answer from the same open index as the library. */
export function sessionOf(workspace: Workspace): Session {
  const session = sessions.get(workspace);
  if (!session) throw new RepociteError("usage", "Pass the workspace that `await openWorkspace()` gives.");
  return session;
}

function methodFor(session: Session, operation: Operation) {
  return async (first?: string | CallOptions, second?: CallOptions) => {
    const given = typeof first === "string" ? { ...second, [positionalOf(operation)]: first } : first;
    const { from, signal, onProgress, ...input } = given ?? {};
    return perform(session, operation, input, { from, signal, onProgress, words: WORDS });
  };
}

function positionalOf({ name, positional }: Operation): string {
  if (!positional) throw new RepociteError("usage", `${name} takes its arguments as an object.`);
  return positional.name;
}
