// A screen with a window manager, on which windows really gain and lose the focus and dialogs are really typed into.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll } from "vitest";
import { makeFolder } from "../support/folder.ts";

export const env: NodeJS.ProcessEnv = { ...process.env, HOME: makeFolder(), NO_AT_BRIDGE: "1" };
const running: ChildProcess[] = [];

export async function startProgram(name: string, args: string[] = []): Promise<ChildProcess> {
  const child = spawn(name, args, { env, stdio: ["ignore", "pipe", "ignore"], detached: true });
  await once(child, "spawn").catch(() => {
    throw new Error(`${name} is not on PATH. CONTRIBUTING.md lists what \`npm run test:browsers\` needs.`);
  });
  running.push(child);
  return child;
}

beforeAll(async () => {
  const screen = await startProgram("Xvfb", [
    "-displayfd",
    "1",
    "-screen",
    "0",
    "1400x1000x24",
    "-nolisten",
    "tcp",
  ]);
  env.DISPLAY = `:${String(await once(screen.stdout, "data")).trim()}`;
  await startProgram("openbox");
});

afterAll(() => {
  for (const child of running.toReversed())
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid);
});

const xdotool = (...args: string[]) =>
  execFileSync("xdotool", args, { env, encoding: "utf8", timeout: 30_000 }).trim();

const windowNamed = (title: string) =>
  xdotool("search", "--sync", "--onlyvisible", "--name", title).split("\n")[0];

/** Does `work` while another program's window has the focus, and then goes back to the browser. */
export async function inAnotherWindow(work: () => Promise<void>): Promise<void> {
  const browser = windowNamed("repocite");
  const other = await startProgram("xmessage", ["-title", "Editor", "Editing"]);
  xdotool("windowactivate", "--sync", windowNamed("^Editor$"));
  await work();
  xdotool("windowactivate", "--sync", browser);
  other.kill();
}

/** Types a folder's path into GTK's dialog, which takes a moment for each step. */
export async function chooseInDialog(title: string, folder: string): Promise<void> {
  const dialog = windowNamed(title);
  xdotool("windowactivate", "--sync", dialog);
  await sleep(1000);
  xdotool("key", "ctrl+l");
  xdotool("type", "--delay", "30", `${folder}/`);
  await sleep(1000);
  const [width, height] = /(\d+)x(\d+)/.exec(xdotool("getwindowgeometry", dialog)).slice(1).map(Number);
  // The first click on the button in its corner only closes the list of completions.
  xdotool(
    "mousemove",
    "--window",
    dialog,
    `${width - 50}`,
    `${height - 25}`,
    "click",
    "--repeat",
    "2",
    "--delay",
    "500",
    "1",
  );
}

/** Answers a prompt of the browser's own, whose first button refuses. It ignores keys for a moment. */
export async function allowInPrompt(): Promise<void> {
  await sleep(3000);
  xdotool("key", "--delay", "300", "Tab", "Return");
}
