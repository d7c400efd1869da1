import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const require = createRequire(import.meta.url);

/**
 * The built worker in real workerd, on loopback, with an R2 bucket of its own. `project` holds `dist/`.
 * `wrapper` is the source of a module that runs in its place, and may import it as `./worker.js`.
 */
export async function startWorker(project: string, bindings = {}, options = {}, wrapper?: string) {
  const { Miniflare } = require(join(project, "test/runtimes/node_modules/miniflare"));
  const folder = join(project, "dist/edge");
  const settings = readFileSync(join(folder, "wrangler.toml"), "utf8");
  const binaries = readdirSync(folder).filter((name) => name.endsWith(".wasm"));
  const miniflare = new Miniflare({
    host: "127.0.0.1",
    port: 0,
    // Otherwise it downloads sample request data.
    cf: false,
    outboundService: () => new Response("The worker must call nobody", { status: 502 }),
    compatibilityDate: /compatibility_date = "(.*)"/.exec(settings)?.[1],
    modulesRoot: folder,
    modules: [
      ...(wrapper ? [{ type: "ESModule", path: join(folder, "wrapper.js"), contents: wrapper }] : []),
      { type: "ESModule", path: join(folder, "worker.js") },
      ...binaries.map((name) => ({ type: "CompiledWasm", path: join(folder, name) })),
    ],
    r2Buckets: ["INDEX"],
    bindings,
    ...options,
  });
  const url: string = (await miniflare.ready).origin;
  const bucket = await miniflare.getR2Bucket("INDEX");

  async function upload(exported: string, prefix = "") {
    const objects = readdirSync(exported).filter((name) => name.endsWith(".bin"));
    for (const name of [...objects, "export.json"]) {
      await bucket.put(prefix + name, new Uint8Array(readFileSync(join(exported, name))));
    }
  }
  return { url, bucket, upload, miniflare, stop: () => miniflare.dispose() };
}
