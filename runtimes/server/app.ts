import { type Context, Hono, type MiddlewareHandler } from "hono";
import { accepts } from "hono/accepts";
import { bodyLimit } from "hono/body-limit";
import { formatCount } from "../../core/base/printable.ts";
import { didYouMean } from "../../core/base/suggest.ts";
import { namedWording, type Wording } from "../../core/base/wording.ts";
import { MAX_REQUEST_BYTES } from "../../core/operations/fields.ts";
import { plainView } from "../../core/operations/operation.ts";
import {
  type Backend,
  notesOn,
  type ServedOperation,
  servedOperations,
  withoutBlanks,
} from "../../core/operations/served.ts";
import { OPERATIONS } from "../../core/operations/table.ts";
import manifest from "../../package.json" with { type: "json" };
import { authorisedOnly, ownSiteOnly } from "./access.ts";
import { bodyArguments, queryArguments } from "./arguments.ts";
import { failure, failureOf } from "./failures.ts";
import { openApiDocument } from "./openapi.ts";
import type { AppOptions } from "./types.ts";

const MAX_HEADER_LENGTH = 2000;

const protectiveHeaders: MiddlewareHandler = async (context, next) => {
  await next();
  context.header("x-content-type-options", "nosniff");
  context.header("x-frame-options", "DENY");
  if (!context.res.headers.has("cache-control")) context.header("cache-control", "no-store");
};

/** The routes that every runtime serves. They use web standards alone. */
export function appFor(backend: Backend, options: AppOptions & { maxBodyBytes?: number }): Hono {
  const { tools = "default", maxBodyBytes = MAX_REQUEST_BYTES } = options;
  const operations = servedOperations(backend);
  const words = namedWording(
    (name) => `/api/${name}`,
    operations.map(({ name }) => name),
  );
  const authorised = authorisedOnly(options);
  const tooLarge = `The body is longer than the limit of ${formatCount(maxBodyBytes / 2 ** 20)} MiB.`;
  const limited = bodyLimit({
    maxSize: maxBodyBytes,
    onError: () => failure("limit-exceeded", tooLarge, { connection: "close" }),
  });
  let mcp: Promise<(request: Request) => Promise<Response>> | undefined;

  const app = new Hono();
  app.use(protectiveHeaders, ownSiteOnly(options));
  app.get("/healthz", (context) => context.json({ status: "ok", version: manifest.version }));
  app.get("/openapi.json", authorised, (context) => {
    return context.json(openApiDocument(operations, options.token !== undefined));
  });
  app.all("/api/:name", authorised, limited, (context) => {
    const name = context.req.param("name");
    const operation = operations.find((candidate) => candidate.name === name);
    return operation ? answer(context, backend, operation, words) : notOffered(name, operations);
  });
  app.all("/mcp", authorised, limited, async ({ req }) => {
    mcp ??= import("../mcp/http.ts").then(({ mcpEndpoint }) => mcpEndpoint(backend, tools, maxBodyBytes));
    return (await mcp)(req.raw);
  });
  app.notFound(() => failure("not-found", "There is nothing here. /openapi.json lists the routes."));
  app.onError(failureOf);
  return app;
}

async function answer(
  context: Context,
  backend: Backend,
  operation: ServedOperation,
  words: Wording,
): Promise<Response> {
  const { req } = context;
  const methods = operation.writes ? ["POST"] : ["GET", "HEAD", "POST"];
  if (!methods.includes(req.method)) {
    const allow = methods.join(", ");
    return failure("method-not-allowed", `${operation.name} takes ${allow}.`, { allow });
  }
  const input = {
    ...queryArguments(operation, new URL(req.url).searchParams),
    ...(req.method === "POST" && bodyArguments(await req.text())),
  };
  // A script that sends a file's text, such as the output of git diff, means it when that is empty.
  const given = withoutBlanks(operation, input, operation.fileFlag);
  const result = await backend.perform(operation, given, { signal: req.raw.signal, words });
  const supports = ["application/json", "text/plain"];
  if (accepts(context, { header: "Accept", supports, default: "application/json" }) !== "text/plain") {
    return context.json(result);
  }
  const view = plainView(".", words);
  const notes = notesOn(operation, result, view)
    .join(" ")
    .replace(/[^ -~]/g, "?");
  if (notes) context.header("repocite-notes", notes.slice(0, MAX_HEADER_LENGTH));
  return context.text(operation.render(result, view));
}

function notOffered(name: string, operations: readonly ServedOperation[]): Response {
  if (Object.hasOwn(OPERATIONS, name)) {
    return failure("not-found", `This server does not offer ${name}. Run it from the command line.`);
  }
  const names = operations.map((operation) => operation.name);
  return failure("not-found", `Unknown command.${didYouMean(name, names) || " /openapi.json lists them."}`);
}
