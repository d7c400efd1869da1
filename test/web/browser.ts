import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join, normalize } from "node:path";
import { chromiumPath } from "./chromium.mjs";

export const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Chromium with a profile on disk, as a user's has. */
export function launch(project: string, profile: string, options = {}) {
  const { chromium } = createRequire(join(project, "test/runtimes/package.json"))("playwright-core");
  return chromium.launchPersistentContext(profile, {
    executablePath: chromiumPath(),
    args: FLAGS,
    // Without a GPU, a spinner costs more than what it waits for.
    reducedMotion: "reduce",
    ...options,
  });
}

/** A static host that sends no header of its own. `hold` can delay a response, or refuse it with `false`. */
export async function hostFolder(folder: string, base = "/") {
  const host = { url: "", requests: [] as string[], hold: (_path: string): unknown => true, close() {} };
  const server = createServer(async (request, response) => {
    const path = request.url ?? "";
    host.requests.push(`${request.method} ${path}`);
    const name = normalize(`/${path.slice(base.length) || "index.html"}`);
    const isServed = path.startsWith(base) && (await host.hold(path)) !== false;
    const body = isServed && (await readFile(join(folder, name)).catch(() => undefined));
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
    });
    response.end(body || undefined);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.url = `http://127.0.0.1:${server.address().port}${base}`;
  host.close = () => server.close().closeAllConnections();
  return host;
}

/** Drags a real folder onto the page, the way the operating system does. */
export async function dropFolder(page, folder: string) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  await session.detach();
}
