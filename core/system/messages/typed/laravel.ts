// In Laravel a job, a notification, a mailable and a command handle themselves.
import type { Site } from "../../../link/bind/index.ts";
import { fieldValues } from "../../../link/flow/classes.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { textOf } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { baseNamesOf, classesAt, isClass, methodsOf, sitesIn } from "../code.ts";
import type { Topics } from "../topics.ts";

const COMMANDS = /(^|\/)Commands\/[\w/]{1,200}\.php$/;

/** The methods that Laravel runs when an object of this class is sent. */
export function ownHandlersOf(flow: Flow, type: Site): Site[] {
  const bases = baseNamesOf(flow, type);
  const methods = (names: RegExp) => methodsOf(flow, type, names);
  if (bases.includes("Mailable")) return methods(/^(build|envelope|content|attachments)$/);
  if (bases.includes("Notification")) return methods(/^(via$|to[A-Z])/);
  const isJob =
    /(^|\/)Jobs\//.test(type.file.path) ||
    bases.some((it) => /^(ShouldQueue|Dispatchable|Queueable|As(Action|Job))$/.test(it));
  return isJob ? methods(/^(handle|__invoke)$/) : [];
}

/** `$schedule->command("mail:send --all")` and `Artisan::call(...)`. */
export function readCommands(flow: Flow, topics: Topics, files: readonly IndexedFile[]): void {
  const runsCommand = ({ name, receiver }: Call) =>
    receiver && (name === "command" ? /schedule/i : /^Artisan$/).test(flow.variableNameAt(receiver));
  const calls = files
    .flatMap((file) => ["command", "call", "queue"].flatMap((name) => flow.code(file).callsNamed(name)))
    .filter(runsCommand);
  if (calls.length === 0) return;
  const wordOf = (text: string | undefined) => text?.trim().split(/\s/)[0] ?? "";
  const types = flow.snapshot
    .filesMatching(COMMANDS)
    .flatMap((file) => sitesIn(flow, file))
    .filter((it) => isClass(flow, it));
  const byName = new Map(
    types.flatMap((type) => {
      const [signature] = ["signature", "name"].flatMap((field) => fieldValues(flow, type, field));
      const name = wordOf(textOf(flow, signature));
      return name ? [[`${type.file.repo} ${name}`, type] as const] : [];
    }),
  );
  for (const call of calls) {
    const [given] = call.positional;
    const [type = byName.get(`${call.file.repo} ${wordOf(textOf(flow, given))}`)] = classesAt(flow, given);
    if (!type) continue;
    topics.handle(topics.namedBy(type), methodsOf(flow, type, /^(handle|__invoke)$/));
    topics.publish(topics.namedBy(type), call);
  }
}
