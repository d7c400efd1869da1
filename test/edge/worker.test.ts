import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { PROJECT } from "../support/cli.ts";
import { makeFolder } from "../support/folder.ts";
import { post } from "../support/servers.ts";
import { startWorker } from "../support/workerd.ts";
import { onDisk } from "../support/workspace.ts";

const AUTH = { authorization: "Bearer sesame" };

async function worker(bindings = {}) {
  const started = await startWorker(PROJECT, { REPOCITE_TOKEN: "sesame", ...bindings });
  onTestFinished(started.stop);
  const call = (command, input = {}, headers = AUTH) => post(started.url, command, input, headers);
  const refusal = async (...request) => {
    const { status, body } = await call(...request);
    return `${status} ${body.error?.message}`;
  };
  return { ...started, call, refusal };
}

async function exportOf(word: string) {
  const workspace = await onDisk(makeFolder({ "a.ts": `export function ${word}() {}\n` }));
  const { dir } = await workspace.export(makeFolder());
  return { dir, listing: JSON.parse(readFileSync(join(dir, "export.json"), "utf8")) };
}

test("without a token it serves nothing", async () => {
  const { upload, refusal } = await worker({ REPOCITE_TOKEN: "" });
  await upload((await exportOf("walrus")).dir);
  expect(await refusal("ask", { query: "walrus" }, {})).toBe(
    "503 The worker needs the secret REPOCITE_TOKEN.",
  );
});

test("two files of one content are served as each one's language masks it", async () => {
  const text = "walrus_password: hunter2\n";
  const { dir } = await (await onDisk(makeFolder({ "a.py": text, "b.yaml": text }))).export(makeFolder());
  const { upload, call } = await worker();
  await upload(dir);
  const { hits } = (await call("ask", { query: "walrus" })).body;
  const shown = (file: string) => JSON.stringify(hits.find(({ path }) => path === file));
  expect(shown("a.py")).toContain("walrus_password: hunter2");
  expect(shown("b.yaml")).toContain("walrus_password: REDACTED");
});

test("it answers a burst from cold, behind its token, and changes nothing", async () => {
  const { bucket, upload, call, refusal } = await worker({ REPOCITE_PREFIX: "team" });
  await upload((await exportOf("walrus")).dir, "team/");
  const versions = async () => (await bucket.list()).objects.map(({ key, version }) => [key, version]);
  const before = await versions();

  const answers = await Promise.all(Array.from({ length: 12 }, () => call("ask", { query: "walrus" })));
  expect(answers.map(({ body }) => body.hits?.[0].path)).toEqual(Array(12).fill("a.ts"));
  expect(await refusal("ask", { query: "walrus" }, {})).toMatch(/^401/);
  expect(await refusal("index")).toContain("404 This server does not offer index");
  expect(await refusal("impact")).toContain("400 An export has no git");
  expect(await versions()).toEqual(before);
});

test("it takes up a newer export by itself", async () => {
  const { upload, call } = await worker({ REPOCITE_RECHECK_SECONDS: 0 });
  for (const word of ["walrus", "badger"]) {
    await upload((await exportOf(word)).dir);
    expect((await call("expand", { path: "a.ts" })).body.text).toContain(word);
  }
});

test("it names what is wrong with the bucket, and recovers when that is mended", async () => {
  const { bucket, upload, call, refusal } = await worker();
  const { dir, listing } = await exportOf("walrus");
  const ask = () => refusal("ask", { query: "walrus" });
  const garble = async (object) =>
    bucket.put(object, new Uint8Array((await bucket.head(object)).size).fill(65));
  expect(await ask()).toContain("503 The bucket has no export.json");
  for (const other of [{ version: "1.3.11" }, { build: "another" }]) {
    await bucket.put("export.json", JSON.stringify({ ...listing, ...other }));
    expect(await ask()).toMatch(
      /^503 The export was made by another version.*repocite export DIR --upgrade OLD/,
    );
  }
  await bucket.put("export.json", JSON.stringify({ ...listing, version: "99.0.0" }));
  expect(await ask()).toMatch(/^503 The export has format 99.0.0.*Deploy the worker/);
  await bucket.put("export.json", JSON.stringify({ ...listing, blobs: [{ size: 90e6 }] }));
  expect(await ask()).toContain("503 The index takes 90.0 MB, and this worker holds");
  await bucket.put("export.json", JSON.stringify(listing));
  expect(await ask()).toContain(`503 The bucket has no ${listing.blobs[0].object}`);

  for (const object of [
    listing.blobs.find(({ name }) => name.startsWith("text-")).object,
    listing.packs[0],
  ]) {
    await upload(dir);
    await garble(object);
    expect(await ask()).toMatch(/^503 .*Upload the export again/);
  }
  await upload(dir);
  expect((await call("ask", { query: "walrus" })).body.hits).toHaveLength(1);

  // A newer export that replaces the old one's objects is taken up at once, before the next check is due.
  await upload((await exportOf("badger")).dir);
  await bucket.delete(listing.packs[0]);
  expect((await call("expand", { path: "a.ts" })).body.text).toContain("badger");
});

/** Each read from the bucket first waits for the test. Headers move the clock, or end a request with its client. */
const SLOW_BUCKET = `
  import worker from "./worker.js";
  const now = Date.now;
  export default {
    fetch(request, { INDEX, GATE, ...rest }, context) {
      const later = Number(request.headers.get("later-ms"));
      Date.now = () => now() + later;
      const get = (...args) => GATE.fetch("http://gate").then(() => INDEX.get(...args));
      const lifetime = request.headers.has("cut-short") ? { waitUntil() {} } : context;
      return worker.fetch(request, { ...rest, INDEX: { get } }, lifetime);
    },
  };`;
const ASK = { query: "walrus" };
const CALL = {
  jsonrpc: "2.0",
  id: 1,
  method: "tools/call",
  params: { name: "repocite_ask", arguments: ASK },
};

test.each([
  ["goes on", {}, {}],
  ["is begun again if the platform ends it", { "cut-short": "1" }, { "later-ms": "121000" }],
])("the loading that an MCP client began before it hung up %s", async (_name, firstHeaders, laterHeaders) => {
  let hungUp: Promise<void> | undefined;
  const GATE = async () => {
    hungUp ??= hangUp();
    await hungUp;
    return new Response();
  };
  const bindings = { REPOCITE_TOKEN: "sesame" };
  const { url, upload, stop } = await startWorker(
    PROJECT,
    bindings,
    { serviceBindings: { GATE } },
    SLOW_BUCKET,
  );
  onTestFinished(stop);
  await upload((await exportOf("walrus")).dir);

  const types = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const client = request(`${url}/mcp`, { method: "POST", headers: { ...AUTH, ...types, ...firstHeaders } });
  const hangUp = async () => {
    await sleep(100);
    client.socket.resetAndDestroy();
    await sleep(200);
  };
  await new Promise((resolve) => client.on("error", resolve).on("close", resolve).end(JSON.stringify(CALL)));
  await hungUp;
  const later = post(url, "ask", ASK, { ...AUTH, ...laterHeaders }).then(({ body }) => body.hits?.[0].path);
  expect(await Promise.race([later, sleep(10_000, "no answer", { ref: false })])).toBe("a.ts");
});
