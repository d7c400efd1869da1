import type { Site } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { words } from "../../http/names.ts";
import { methodOf, typesOf } from "../../reading/handlers.ts";
import type { WiringReader } from "../../wiring/types.ts";
import { functionsAt } from "../code.ts";
import { Topics } from "../topics.ts";

const SENDS = words("Enqueue Schedule ContinueJobWith AddOrUpdate");
const CLIENTS = words(
  "BackgroundJob RecurringJob IBackgroundJobClient IBackgroundJobClientV2 IRecurringJobManager",
);

/** Hangfire is given a lambda that makes one call. The job is the method that it calls. */
export const hangfire: WiringReader = {
  name: "hangfire",
  filters: [{ languages: ["csharp"], signs: CLIENTS }],
  read(files, flow) {
    const topics = new Topics(flow, "hangfire");
    for (const call of files.flatMap((file) => flow.code(file).calls)) {
      if (!SENDS.includes(call.name) || !isClient(flow, call)) continue;
      for (const job of jobsOf(flow, call)) {
        const topic = topics.namedBy(job);
        const overrides = flow.binder.overrides(job);
        if (overrides.length === 0) topics.handle(topic, [job]);
        else topics.handle(topic, overrides, undefined, overrides.length > 1 ? "dispatch" : undefined);
        topics.publish(topic, call);
      }
    }
    return topics;
  },
};

function isClient(flow: Flow, { receiver }: Call): boolean {
  const values = receiver ? [receiver, ...flow.origins(receiver)] : [];
  return values.some((it) => CLIENTS.includes(flow.nameAt(it)));
}

function jobsOf(flow: Flow, call: Call): Site[] {
  const [lambda] = call.positional.flatMap((it) => flow.functionAt(it) ?? []);
  const made = lambda && flow.callAt({ file: call.file, expr: lambda.returns });
  if (!made) return [];
  const types = flow.typeArgumentsOf(call).flatMap((it) => typesOf(flow, it));
  return types.length > 0
    ? types.flatMap((it) => methodOf(flow, it, made.name) ?? [])
    : functionsAt(flow, made.callee);
}
