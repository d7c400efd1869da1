import { execFile } from "node:child_process";
import { join } from "node:path";
import * as vscode from "vscode";
import type { Answer, Commands } from "../../core/api/index.ts";
import { flagOf } from "../../core/base/wording.ts";

const MAX_OUTPUT_BYTES = 64 * 2 ** 20;

export interface Request {
  folder: vscode.WorkspaceFolder;
  /** The command's main argument. */
  main: string | string[];
  /** By their names in the table of operations. */
  flags?: Record<string, unknown>;
  token: vscode.CancellationToken;
}

/** The command line that the extension carries. It runs on the editor's own Node, in a process of its own. */
export class Program {
  readonly command = process.execPath;
  readonly env = { ELECTRON_RUN_AS_NODE: "1" };
  readonly #script: string;
  readonly #running = new Set<() => void>();

  constructor(extensionPath: string) {
    this.#script = join(extensionPath, "dist", "js", "cli.js");
  }

  /** The root is always named, since trust in a folder does not reach the repository around it. */
  argumentsFor(name: string, folder: vscode.WorkspaceFolder): string[] {
    return [this.#script, name, "--root", folder.uri.fsPath];
  }

  async run<Name extends "ask" | "context" | "expand">(
    name: Name,
    { folder, main, flags = {}, token }: Request,
  ): Promise<Commands[Name]["result"] & Answer> {
    if (token.isCancellationRequested) throw new vscode.CancellationError();
    // A trace can be longer than Windows lets a command line be.
    const isPiped = name === "context";
    const words = [main].flat();
    const args = [
      ...this.argumentsFor(name, folder),
      "--json",
      ...spell(flags),
      "--",
      ...(isPiped ? ["-"] : words),
    ];
    const result = JSON.parse(
      await this.#output(folder.uri.fsPath, args, isPiped ? words.join("") : "", token),
    );
    if (result.error) throw new Error(result.error.message);
    return result;
  }

  dispose(): void {
    for (const stop of this.#running) stop();
  }

  /** Stopping it loses nothing, since an index is published whole or not at all. */
  #output(root: string, args: string[], input: string, token: vscode.CancellationToken): Promise<string> {
    const env = { ...process.env, ...this.env };
    const options = { cwd: root, env, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true };
    return new Promise((resolve, reject) => {
      const child = execFile(this.command, args, options, (error, stdout, stderr) => {
        listener.dispose();
        this.#running.delete(stop);
        const cause = stderr.trim() || error?.signal || error?.code;
        if (token.isCancellationRequested) reject(new vscode.CancellationError());
        else if (stdout.endsWith("}\n")) resolve(stdout);
        else reject(new Error(`repocite gave no answer in ${root}: ${cause}`));
      });
      const stop = () => void child.kill();
      const listener = token.onCancellationRequested(stop);
      this.#running.add(stop);
      // A command that refuses its arguments exits without reading, and says why on its output.
      child.stdin?.on("error", () => {}).end(input);
    });
  }
}

function spell(flags: Record<string, unknown>): string[] {
  return Object.entries(flags)
    .filter(([, value]) => value !== false && String(value ?? "") !== "")
    .map(([key, value]) => (value === true ? flagOf(key) : `${flagOf(key)}=${value}`));
}
