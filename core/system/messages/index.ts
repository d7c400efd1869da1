import { defineDomain } from "../wiring/domain.ts";
import { hangfire } from "./jobs/hangfire.ts";
import { pythonTasks } from "./jobs/python.ts";
import { rubyJobs } from "./jobs/ruby.ts";
import { schedules } from "./jobs/schedules.ts";
import { observers } from "./models/observers.ts";
import { signals } from "./models/signals.ts";
import { namedMessages } from "./named/reader.ts";
import { BUSES } from "./typed/buses.ts";
import { typedMessages } from "./typed/reader.ts";

/** Queues, jobs, events and commands, from their senders to their handlers. */
export const MESSAGES = defineDomain(
  [
    pythonTasks,
    rubyJobs,
    hangfire,
    schedules,
    signals,
    observers,
    namedMessages,
    ...BUSES.map(typedMessages),
  ],
  "topic",
);
