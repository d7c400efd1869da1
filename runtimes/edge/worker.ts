import type { Hono } from "hono";
import { RepociteError } from "../../core/base/errors.ts";
import type { Backend } from "../../core/operations/served.ts";
import type { WasmPort } from "../../core/ports.ts";
import { appFor } from "../server/app.ts";
import { failure, failureOf } from "../server/failures.ts";
import { type Bucket, BucketIndex } from "./bucket-index.ts";
import vocabulary from "./o200k.wasm";
import sqlite from "./sqlite.wasm";

interface Environment {
  INDEX?: Bucket;
  REPOCITE_TOKEN?: string;
  /** The folder of the bucket that holds the export. */
  REPOCITE_PREFIX?: string;
  REPOCITE_TOOLS?: string;
  REPOCITE_MAX_INDEX_MB?: string | number;
  REPOCITE_RECHECK_SECONDS?: string | number;
}

/** A body is held several times over while it is parsed, and the index needs most of the memory. */
const MAX_BODY_BYTES = 2 * 2 ** 20;
const TIMEOUT_SECONDS = 120;

const wasm: WasmPort = {
  async load(file) {
    if (file === "sqlite.wasm") return sqlite;
    if (file === "o200k.wasm") return vocabulary;
    throw new Error("the worker carries no parsers");
  },
};

let app: Hono | undefined;
/** The commands under way, each with when it began. */
const running = new Map<Promise<unknown>, number>();

export default {
  async fetch(
    request: Request,
    environment: Environment,
    context: { waitUntil(work: Promise<unknown>): void },
  ) {
    const { INDEX: bucket, REPOCITE_TOKEN: token } = environment;
    if (!token) return failure("not-configured", "The worker needs the secret REPOCITE_TOKEN.");
    if (!bucket) return failure("not-configured", "The worker needs an R2 bucket bound as INDEX.");
    const [oldest = Date.now()] = running.values();
    if (Date.now() - oldest > TIMEOUT_SECONDS * 1000) {
      // Cloudflare ends a request 30 s after its client left. What it was loading then never arrives for the others.
      running.clear();
      app = undefined;
    }
    try {
      app ??= appOn(bucket, token, environment);
    } catch (error) {
      return error instanceof RepociteError ? failure("not-configured", error.message) : failureOf(error);
    }
    const response = inTime(app.fetch(request));
    // Other requests may be waiting for what this one loads, so it goes on even if its client hangs up.
    context.waitUntil(response.then(commandsDone));
    return response;
  },
};

function appOn(bucket: Bucket, token: string, environment: Environment): Hono {
  const index = new BucketIndex({
    bucket,
    wasm,
    prefix: (environment.REPOCITE_PREFIX ?? "").replace(/[^/]$/, "$&/"),
    maxIndexBytes: amount(environment, "REPOCITE_MAX_INDEX_MB", 1e6),
    recheckMs: amount(environment, "REPOCITE_RECHECK_SECONDS", 1000),
  });
  const tools = environment.REPOCITE_TOOLS === "all" ? "all" : "default";
  const perform: Backend["perform"] = (...call) => {
    const answer = index.perform(...call);
    running.set(answer, Date.now());
    return answer.finally(() => running.delete(answer));
  };
  return appFor(
    { isFixed: index.isFixed, perform },
    { token, tools, hosts: "any", maxBodyBytes: MAX_BODY_BYTES },
  );
}

/** An MCP response is a stream, which is returned before its command has ended, or even begun. */
async function commandsDone(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  await Promise.allSettled(running.keys());
}

function amount(environment: Environment, name: keyof Environment, unit: number): number | undefined {
  if (environment[name] === undefined) return undefined;
  const value = Number(environment[name]);
  if (value >= 0) return value * unit;
  throw new RepociteError("usage", `${name} must be a number.`);
}

/** The timer also keeps workerd from taking a request that waits on another's work for one that hangs. */
function inTime(response: Response | Promise<Response>): Promise<Response> {
  let timer: ReturnType<typeof setTimeout>;
  const late = new Promise<Response>((resolve) => {
    const message = `There was no answer in ${TIMEOUT_SECONDS} s.`;
    timer = setTimeout(() => resolve(failure("timeout", message)), TIMEOUT_SECONDS * 1000);
  });
  return Promise.race([response, late]).finally(() => clearTimeout(timer));
}
