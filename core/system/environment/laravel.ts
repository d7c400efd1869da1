import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import type { Origin } from "../../link/bind/index.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { textOf } from "../../link/flow/strings.ts";
import { closestTo } from "../../store/closest.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { VariableRead, VariableReader } from "./types.ts";

const CONFIG_FILE = /(?:^|\/)[cC]onfig\/([\w-]{1,60})\.php$/;
const MAX_NESTING = 4;

/** Laravel's code reads no variable itself: `config("mail.host")` names the entry of `config/mail.php` that does. */
export const laravelConfig: VariableReader = {
  name: "laravel-config",
  filters: [
    {
      languages: ["php", "blade"],
      signs: ["config", "Config"],
      needs: { languages: ["php"], path: CONFIG_FILE },
    },
  ],
  read(files, flow) {
    const configs = groupBy(
      flow.snapshot.filesMatching(CONFIG_FILE).map((file) => ({ file })),
      ({ file }) => CONFIG_FILE.exec(file.path)?.[1],
    );
    const tops = new Map<IndexedFile, Origin | undefined>();
    return files.flatMap((file) => {
      const code = flow.code(file);
      const isOfConfig = ({ receiver }: { receiver: Origin | undefined }) =>
        !!receiver && /^config$/i.test(flow.calledNameAt(receiver));
      return [...code.callsNamed("config"), ...code.callsNamed("get").filter(isOfConfig)].flatMap((call) => {
        const [first, ...keys] = textOf(flow, call.positional[0])?.split(".") ?? [];
        return closestTo(file, configs.get(first) ?? []).flatMap(({ file: config }) => {
          const top = cached(tops, config, () => returnedBy(flow, config));
          const value = keys.reduce((holder, key) => flow.entry(holder, key), top);
          return variablesIn(flow, value, 0).map(
            (name): VariableRead => ({ name, file: file.path, line: call.line, basis: "proven" }),
          );
        });
      });
    });
  },
};

/** An array is recorded after its parts, so the one that the file returns is the last. */
function returnedBy(flow: Flow, file: IndexedFile): Origin | undefined {
  return flow
    .code(file)
    .values()
    .findLast((it) => flow.objectAt(it));
}

/** The names in `env("A", env("B"))`, also inside a call such as `explode(",", env("A"))`. */
function variablesIn(flow: Flow, value: Origin | undefined, depth: number): string[] {
  return (depth > MAX_NESTING ? [] : flow.origins(value)).flatMap((origin) => {
    const call = flow.callAt(origin);
    const own = call?.name === "env" ? (textOf(flow, call.positional[0]) ?? []) : [];
    return [own, ...(call?.positional ?? []).map((it) => variablesIn(flow, it, depth + 1))].flat();
  });
}
