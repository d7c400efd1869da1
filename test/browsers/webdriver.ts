// As much of WebDriver as these tests use. Playwright drives only its own builds of Firefox and WebKit.
import { once } from "node:events";
import { createServer } from "node:net";
import { vi } from "vitest";
import { startProgram } from "./desktop.ts";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
export const ENTER = "\uE007";

export const BROWSERS = {
  Firefox: {
    driver: "geckodriver",
    capabilities: { "moz:firefoxOptions": { prefs: { "focusmanager.testmode": false } } },
  },
  WebKit: { driver: "WebKitWebDriver", capabilities: {} },
};

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function centreOf(element: Element) {
  element.scrollIntoView({ block: "center" });
  const [{ left, top, width, height }] = element.getClientRects();
  return { x: Math.round(left + width / 2), y: Math.round(top + height / 2) };
}

export async function drive({ driver, capabilities }) {
  const port = await freePort();
  (await startProgram(driver, [`--port=${port}`])).stdout.resume();
  async function send(method: string, path: string, body?: object) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  await vi.waitFor(() => send("GET", "/status"), 30_000);
  const { sessionId } = await send("POST", "/session", {
    capabilities: { alwaysMatch: { ...capabilities, timeouts: { implicit: 30_000 } } },
  });
  const post = (path: string, body = {}) => send("POST", `/session/${sessionId}${path}`, body);
  const find = async (selector: string) => {
    const using = selector.startsWith("//") ? "xpath" : "css selector";
    return (await post("/element", { using, value: selector }))[ELEMENT];
  };
  const run = (script: (...args) => unknown, ...args: unknown[]) =>
    post("/execute/sync", { script: `return (${script})(...arguments)`, args });
  await post("/window/rect", { width: 1280, height: 900 });
  return {
    run,
    post,
    open: (url: string) => post("/url", { url }),
    back: () => post("/back"),
    click: async (selector: string) => post(`/element/${await find(selector)}/click`),
    /** For what WebKit's driver takes for something that cannot be clicked, as it does highlighted code. */
    async clickAt(selector: string) {
      const { x, y } = await run(centreOf, { [ELEMENT]: await find(selector) });
      const actions = [
        { type: "pointerMove", x, y },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ];
      await post("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    async type(selector: string, text: string) {
      const field = await find(selector);
      await post(`/element/${field}/clear`);
      await post(`/element/${field}/value`, { text });
    },
    texts: (selector: string) =>
      run((wanted) => Array.from(document.querySelectorAll(wanted), (it) => it.textContent), selector),
    screenshot: async () => Buffer.from(await send("GET", `/session/${sessionId}/screenshot`), "base64"),
    close: () => send("DELETE", `/session/${sessionId}`),
  };
}
