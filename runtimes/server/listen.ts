import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { messageOf, RepociteError } from "../../core/base/errors.ts";
import { printableName } from "../../core/base/printable.ts";
import { BackendThread, type ThreadOptions } from "../node/backend-thread.ts";
import { hasErrorCode } from "../node/entries.ts";
import { indexAhead, stopRequested } from "../node/service.ts";
import { authorisedOnly, hostnameOf, isLoopback } from "./access.ts";
import { appFor } from "./app.ts";
import { changesOf } from "./changes.ts";
import type { AppOptions } from "./types.ts";
import { addWebApp } from "./web.ts";

/** How long the requests under way get to finish. */
const DRAIN_MS = 10_000;
/** Longer than clients keep an idle connection, so that none sends a request into one that is being closed. */
const KEEP_ALIVE_MS = 65_000;

export interface ServeOptions extends Pick<AppOptions, "token" | "tools"> {
  port: number;
  host: string;
  allowHost: string[];
  json: boolean;
}

/** Bun and Deno have `node:http` too, so all three runtimes take this one way. */
export async function serveUntilStopped(workspace: ThreadOptions, options: ServeOptions): Promise<void> {
  const { port, allowHost, tools, token = process.env.REPOCITE_TOKEN || undefined } = options;
  const hostname = hostnameOf(options.host);
  const exposedAs = [hostname, ...allowHost.map(hostnameOf)].find((name) => !isLoopback(name));
  if (exposedAs !== undefined && token === undefined) {
    const reason = `Other machines could read the workspace through ${exposedAs}`;
    throw new RepociteError("usage", `${reason}. Set REPOCITE_TOKEN, or pass --token.`);
  }
  const answersAnyName = !isLoopback(hostname) && allowHost.length === 0;
  const backend = new BackendThread(workspace);
  const app = appFor(backend, {
    token,
    tools,
    hosts: answersAnyName ? "any" : [hostname, ...allowHost],
  });
  const stopping = new AbortController();
  app.get("/changes", authorisedOnly({ token }), changesOf(backend, stopping.signal));
  addWebApp(app);

  const stopped = stopRequested();
  const server = createServer(getRequestListener(app.fetch));
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  const drain = drainer(server);
  const url = `http://${hostname}:${await listen(server, hostname, port)}`;
  const { root } = workspace;
  const announcement = options.json
    ? JSON.stringify({ url, root })
    : `Serving ${printableName(root)} at ${url}`;
  process.stdout.write(`${announcement}\n`);

  indexAhead(backend);
  await stopped;
  stopping.abort();
  await drain();
}

async function listen(server: Server, hostname: string, port: number): Promise<number> {
  try {
    await once(server.listen(port, hostname.replace(/^\[|\]$/g, "")), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const cause = hasErrorCode(error, "EADDRINUSE") ? "the port is in use" : messageOf(error);
    throw new RepociteError(
      "usage",
      `Cannot listen on ${hostname}:${port}: ${cause}. Try another --port or --host.`,
    );
  }
}

/** Makes the function that takes no more connections and waits for the responses under way, but not for idle ones. */
function drainer(server: Server): () => Promise<void> {
  let active = 0;
  let onIdle = () => {};
  server.prependListener("request", (_request, response) => {
    active++;
    response.once("close", () => {
      if (--active === 0) onIdle();
    });
  });
  return () =>
    new Promise((resolve) => {
      server.close();
      onIdle = resolve;
      setTimeout(resolve, active === 0 ? 0 : DRAIN_MS);
    });
}
