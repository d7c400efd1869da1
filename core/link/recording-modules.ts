import { isFile, LOOKUPS } from "../store/reads.ts";
import type { RecordingSnapshot } from "../store/recording-snapshot.ts";
import type { Snapshot } from "../store/snapshot.ts";
import type { Module, Resolution } from "./resolver.ts";

/** A call of a method of `Modules`, as JSON. */
type Step = [method: string, ...args: Argument[]];
/** A file is given by its path, and a module by the earlier call that found it. */
type Argument = string | number | { path: string } | { found: Step; at: number };

const LOOKUP = "modules";

/**
 * Makes resolution a read of derived data. Each call is logged with its outcome, and not with all the places where
 * the resolver looked, so a new file or manifest counts only if it changes that outcome.
 */
export function recordingOf<Modules extends object>(open: (snapshot: Snapshot) => Promise<Modules>) {
  LOOKUPS.set(LOOKUP, async (snapshot) => {
    const modules: object = await open(snapshot);
    const replay = (...[method, ...args]: Step): unknown => {
      const values = args.map((argument) => {
        if (typeof argument !== "object") return argument;
        if ("path" in argument) return snapshot.fileAt(argument.path);
        return (replay(...argument.found) as Resolution | undefined)?.modules[argument.at];
      });
      return values.includes(undefined)
        ? undefined
        : Reflect.apply(Reflect.get(modules, method), modules, values);
    };
    return replay;
  });

  return async (snapshot: RecordingSnapshot): Promise<Modules> => {
    const origins = new WeakMap<Module, Argument>();
    const encode = (value: unknown): Argument | undefined => {
      if (typeof value === "string" || typeof value === "number") return value;
      return isFile(value) ? { path: value.path } : origins.get(value as Module);
    };
    return new Proxy(await open(snapshot.source), {
      get(modules, method: string) {
        const member: unknown = Reflect.get(modules, method);
        if (typeof member !== "function") {
          if (member !== undefined) snapshot.noteWhole();
          return member;
        }
        return (...values: unknown[]) => {
          const outcome = member.apply(modules, values);
          const args = values.map(encode);
          if (args.every((argument) => argument !== undefined)) {
            const found: Step = [method, ...args];
            snapshot.log.note([LOOKUP, ...found], () => outcome);
            for (const [at, module] of (outcome as Partial<Resolution>)?.modules?.entries() ?? [])
              if (!origins.has(module)) origins.set(module, { found, at });
          } else snapshot.noteWhole();
          return outcome;
        };
      },
    });
  };
}
