// Celery, RQ, Dramatiq, Huey and their like: a decorator makes a function a task.
import { addTo } from "../../../base/groups.ts";
import type { Origin, Site } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { HOLE, textOf, textsOf } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { words } from "../../http/names.ts";
import type { WiringReader } from "../../wiring/types.ts";
import {
  annotationsOf,
  classesAt,
  functionsAt,
  methodsOf,
  nameOf,
  parentOf,
  sitesIn,
  textsIn,
} from "../code.ts";
import { type Line, type Topic, Topics } from "../topics.ts";

const LIBRARIES = words(
  "celery rq django_rq rq.decorators dramatiq huey huey.contrib.djhuey django_q.tasks django.tasks django_tasks taskiq procrastinate arq",
);
const DECORATORS = words("task shared_task periodic_task db_task db_periodic_task actor job");
/** Methods of a task that send it. */
const SENDS = words(
  "delay apply_async delay_on_commit apply_async_on_commit send_with_options kiq defer defer_async",
);
/** Those that other things have too, so that they count only on what is known to be a task. */
const TASK_METHODS = words(
  "s si signature subtask apply map starmap chunks send message schedule enqueue aenqueue",
);
/** Functions that are given a task or its name, with the position of that argument. */
const TAKES_TASK = new Map([
  ...words("send_task signature enqueue enqueue_call enqueue_job async_task").map(
    (name) => [name, 0] as const,
  ),
  ...words("enqueue_at enqueue_in").map((name) => [name, 1] as const),
]);
const SCHEDULES = words("beat_schedule CELERY_BEAT_SCHEDULE CELERYBEAT_SCHEDULE PeriodicTask crontab");
const SCHEDULED_TASK = /\btask["']? ?[:=] ?["']([\w.:-]+)["']/;

const languages = ["python"] as const;
const needs = { languages, imports: LIBRARIES };

export const pythonTasks: WiringReader = {
  name: "python-tasks",
  filters: [
    {
      languages,
      needs,
      signs: [...SENDS, ...TAKES_TASK.keys(), ...SCHEDULES, "shared_task"],
      exports: SCHEDULES,
    },
    {
      languages,
      needs,
      calls: DECORATORS,
      words: words("celery rq dramatiq huey tasks"),
      imports: LIBRARIES,
    },
    { languages, needs, path: /(^|\/)tasks(\.py$|\/)/ },
  ],
  async read(files, flow) {
    const tasks = new Tasks(flow);
    const declaring = files.filter(
      (file) => sitesIn(flow, file).filter((it) => tasks.declare(it)).length > 0,
    );
    const importers = declaring.flatMap(({ id }) => [...flow.importTable.importersOf(id)]);
    for (const file of new Set([...files, ...importers.map((id) => flow.snapshot.file(id))]))
      for (const call of flow.code(file).calls) tasks.readCall(call);
    for (const file of files.filter((it) => hasSchedule(flow, it)))
      for (const found of await textsIn(flow, file, SCHEDULED_TASK)) tasks.sendNamed(found.text, found);
    return tasks.topics;
  },
};

function hasSchedule(flow: Flow, file: IndexedFile): boolean {
  return (
    flow.code(file).mentionsAny(SCHEDULES) ||
    sitesIn(flow, file).some((it) => SCHEDULES.includes(nameOf(flow, it)))
  );
}

class Tasks {
  readonly topics: Topics;
  readonly #flow: Flow;
  /** By the name that a task gives itself, or else by each ending of its dotted path. */
  readonly #byName = new Map<string, Topic[]>();

  constructor(flow: Flow) {
    this.#flow = flow;
    this.topics = new Topics(flow, "tasks");
  }

  declare(site: Site): boolean {
    const decorator = annotationsOf(this.#flow, site).find(({ name }) => DECORATORS.includes(name));
    if (!decorator || /^(prefect|airflow|invoke|fabric|locust|dagster)/.test(this.#libraryOf(decorator)))
      return false;
    const topic = this.#topicOf(site);
    this.topics.handle(topic, [site]);
    const own = nameOf(this.#flow, site);
    const path = [...site.file.path.replace(/(\/__init__)?\.py$/, "").split("/"), own];
    const names = topic.name === own ? path.map((_, at) => path.slice(at).join(".")) : [topic.name];
    for (const name of names) addTo(this.#byName, name, topic);
    return true;
  }

  readCall(call: Call): void {
    const flow = this.#flow;
    const { name, receiver } = call;
    const position = TAKES_TASK.get(name);
    const isSure = SENDS.includes(name);
    const isTask = (site: Site) => this.topics.isHandled(this.#topicOf(site));
    if (isSure || TASK_METHODS.includes(name)) {
      // A project may have a decorator of its own.
      const sent = functionsAt(flow, receiver).filter(
        (it) => isTask(it) || (isSure && flow.decoratorsOf(it).length > 0),
      );
      for (const task of sent) this.#send(task, call, sent.length > 1);
      if (sent.length > 0) return;
      for (const type of isSure ? this.#taskClassesAt(receiver) : []) this.#send(type, call, false);
    }
    if (position !== undefined) {
      const given =
        flow.code(call.file).entry(call.items, name === "send_task" ? "name" : "func") ??
        call.positional[position];
      const functions = [...functionsAt(flow, given), ...this.#functionsNamed(textOf(flow, given) ?? "")];
      // `inspect` has a `signature` too.
      const sent =
        name !== "signature"
          ? functions
          : receiver && flow.nameAt(receiver) === "inspect"
            ? []
            : functions.filter(isTask);
      for (const task of sent) this.#send(task, call, sent.length > 1);
      for (const text of textsOf(flow, given)) this.sendNamed(text, call, name === "send_task");
    } else if (!receiver) {
      // To call a task of Huey's is to send it.
      const isHuey = (site: Site) =>
        annotationsOf(flow, site).some((it) => this.#libraryOf(it).startsWith("huey"));
      for (const task of this.#byName.has(name) ? functionsAt(flow, call.callee).filter(isHuey) : [])
        this.#send(task, call, false);
    }
  }

  sendNamed(name: string, at: Line, standsAlone = false): void {
    const named = this.#byName.get(name) ?? (standsAlone && !name.includes(HOLE) ? [{ name }] : []);
    for (const topic of named) this.topics.publish(topic, at, named.length > 1 ? "ambiguous" : undefined);
  }

  #send(task: Site, at: Line, isOneOfSeveral: boolean): void {
    const topic = this.#topicOf(task);
    const runs = methodsOf(this.#flow, task, /^run$/);
    this.topics.handle(topic, runs.length > 0 ? runs : [task]);
    this.topics.publish(topic, at, isOneOfSeveral ? "several-targets" : undefined);
  }

  /** RQ and Django Q take the dotted path of any function. */
  #functionsNamed(path: string): Site[] {
    const [name, ...folders] = path.split(".").reverse();
    const ending = `${folders.reverse().join("/")}.py`;
    const files =
      folders.length > 0 && !this.#byName.has(path) ? this.#flow.snapshot.filesMatching(ending) : [];
    return files
      .filter((file) => `/${file.path}`.endsWith(`/${ending}`))
      .flatMap((file) => sitesIn(this.#flow, file))
      .filter((it) => nameOf(this.#flow, it) === name && !parentOf(this.#flow, it));
  }

  #taskClassesAt(value: Origin | undefined): Site[] {
    const types = classesAt(this.#flow, this.#flow.madeBy(value)?.callee ?? value);
    return types.filter((it) => methodsOf(this.#flow, it, /^run$/).length > 0);
  }

  #topicOf(site: Site): Topic {
    const flow = this.#flow;
    const [given] = annotationsOf(flow, site).flatMap((it) =>
      /task|actor/.test(it.name)
        ? (textOf(flow, flow.option(it, "name", "actor_name", "task_name")) ?? [])
        : [],
    );
    const own = this.topics.namedBy(site);
    return given && !given.includes(HOLE) ? { ...own, name: given } : own;
  }

  #libraryOf({ callee }: Call): string {
    const [value] = this.#flow.binder.evaluate(callee.file, callee.expr);
    return value?.kind === "external" ? value.module : "";
  }
}
