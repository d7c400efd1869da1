// Active Job, Sidekiq, Resque and Action Mailer, and the files that schedule their jobs.
import { languagesOfFamily } from "../../../base/languages.ts";
import type { Site } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { words } from "../../http/names.ts";
import { methodOf, typesOf } from "../../reading/handlers.ts";
import type { WiringReader } from "../../wiring/types.ts";
import { classesAt, classesNamed, isClass, nameOf, sitesIn, spellingOf, textsIn } from "../code.ts";
import { type Line, Topics } from "../topics.ts";

const SENDS = words(
  "perform_later perform_now perform_async perform_in perform_at perform_bulk perform_inline perform_sync",
);
const DELIVERS = words("deliver_later deliver_now deliver_later! deliver_now! deliver");
/** Methods of a queue that are given the job's class or an instance. */
const TAKES_JOB = words("enqueue enqueue_in enqueue_at push push_bulk perform_all_later");
const QUEUES = /^(Resque|Client|Job|Jobs|ActiveJob)$/;
const SCHEDULE_FILES =
  /(^|\/)config\/([\w.-]{0,40}(schedule|recurring|sidekiq|cron)[\w.-]{0,40}\.ya?ml|initializers\/(good_job|sidekiq\w{0,20})\.rb)$/;
/** `class: Name`, a command such as `Name.method`, or a key that is the class's name. */
const SCHEDULED =
  /(?:\b(?:class|klass|command)["']? ?(?::|=>) ?["']?|^ {0,8}(?=[\w:]+(?:Job|Worker):))([A-Z][\w:]*\w(?:\.[\w!?]+)?)/;
const MAX_OPTIONS = 4;

const languages = languagesOfFamily("ruby");

export const rubyJobs: WiringReader = {
  name: "ruby-jobs",
  filters: [
    { languages, signs: [...SENDS, ...DELIVERS, ...words("Resque Sidekiq Delayed perform_all_later")] },
    { languages, path: /(^|\/)app\/(jobs|workers|sidekiq)\// },
  ],
  async read(files, flow) {
    const topics = new Topics(flow, "jobs");
    const declare = (job: Site) =>
      topics.handle(topics.namedBy(job), [methodOf(flow, job, "perform") ?? job]);
    const send = (jobs: Site[], at: Line) => {
      for (const job of jobs) {
        declare(job);
        topics.publish(topics.namedBy(job), at, jobs.length > 1 ? "several-targets" : undefined);
      }
    };
    for (const file of files) {
      const isJob = (it: Site) =>
        isClass(flow, it) && /(Job|Worker)$/.test(nameOf(flow, it)) && methodOf(flow, it, "perform");
      for (const job of sitesIn(flow, file).filter(isJob)) declare(job);
      for (const call of flow.code(file).calls) {
        if (DELIVERS.includes(call.name)) readDelivery(flow, topics, call);
        else send(jobsSentBy(flow, call), call);
      }
    }
    for (const file of flow.snapshot.filesMatching(SCHEDULE_FILES)) {
      for (const found of await textsIn(flow, file, SCHEDULED)) {
        const [name = "", method] = found.text.split(".");
        const types = classesNamed(flow, file, name);
        if (!method || SENDS.includes(method)) send(types, found);
        else
          for (const it of types.flatMap((type) => methodOf(flow, type, method) ?? []))
            topics.schedule(it, found);
      }
    }
    return topics;
  },
};

function jobsSentBy(flow: Flow, call: Call): Site[] {
  const { name, receiver } = call;
  if (SENDS.includes(name)) return classesBehind(flow, call);
  const made = name === "enqueue" ? flow.madeBy(receiver) : undefined;
  if (made?.constructs || made?.name === "new")
    return typesOf(flow, made).filter((it) => methodOf(flow, it, "perform"));
  if (!receiver || !TAKES_JOB.includes(name) || !QUEUES.test(flow.nameAt(receiver))) return [];
  const given = [flow.option(call, "class") ?? [], call.positional.flatMap((it) => flow.items(it))].flat();
  const named = classesNamed(flow, call.file, flow.literalAt(flow.option(call, "class")) ?? "");
  return [...named, ...given.flatMap((it) => typesOf(flow, it))].filter((it) =>
    methodOf(flow, it, "perform"),
  );
}

/** The class on which a method is called, before any `set(...)` or `with(...)`. */
function classesBehind(flow: Flow, call: Call, depth = 0): Site[] {
  const { receiver, file, owner } = call;
  if (!receiver) {
    const declaration = flow.snapshot.declarations(file)[owner]?.parent;
    return declaration === undefined ? [] : [{ file, declaration }].filter((it) => isClass(flow, it));
  }
  const options = flow.madeBy(receiver);
  if (options && /^(set|with)$/.test(options.name))
    return depth < MAX_OPTIONS ? classesBehind(flow, options, depth + 1) : [];
  const known = flow.isSelf(receiver) ? typesOf(flow, receiver) : classesAt(flow, receiver);
  const spelt = spellingOf(flow, receiver);
  return known.length > 0 || spelt.length < 2 ? known : classesNamed(flow, file, spelt.join("::"));
}

function readDelivery(flow: Flow, topics: Topics, delivery: Call): void {
  const mails = flow.origins(delivery.receiver).flatMap((it) => flow.callAt(it) ?? []);
  for (const mail of mails) {
    for (const action of classesBehind(flow, mail).flatMap((it) => methodOf(flow, it, mail.name) ?? [])) {
      topics.handle(topics.namedBy(action), [action]);
      topics.publish(topics.namedBy(action), delivery);
    }
  }
}
