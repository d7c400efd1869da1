import * as vscode from "vscode";
import { messageOf } from "../../core/base/errors.ts";
import { installInstructions } from "./instructions.ts";
import { Program } from "./program.ts";
import { search } from "./search.ts";
import { registerServers } from "./servers.ts";
import { registerTools } from "./tools.ts";

export function activate({ extension, extensionPath, subscriptions }: vscode.ExtensionContext): void {
  const program = new Program(extensionPath);
  subscriptions.push(
    program,
    ...registerTools(program),
    ...registerServers(program, extension.packageJSON.version),
    registerCommand("repocite.search", (query) => search(program, query)),
    registerCommand("repocite.installInstructions", installInstructions),
  );
}

function registerCommand(id: string, run: (argument: unknown) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(id, async (argument) => {
    try {
      await run(argument);
    } catch (error) {
      // A notification would turn `[text](command:…)` in a file's name into a link.
      void vscode.window.showErrorMessage(messageOf(error).replaceAll("](", "] ("));
    }
  });
}
