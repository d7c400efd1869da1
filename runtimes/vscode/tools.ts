import * as vscode from "vscode";
import type { Answer, Budgeted, ContextInput, ExpandInput } from "../../core/api/index.ts";
import { messageOf } from "../../core/base/errors.ts";
import { choices, foldersNamed } from "./folders.ts";
import type { Program } from "./program.ts";

/** The least that the command line takes. */
const MIN_BUDGET = 256;

type Options<Input> = vscode.LanguageModelToolInvocationOptions<Input & { folder?: string }>;
type Outcome = { folder: vscode.WorkspaceFolder } & ({ answer: Budgeted & Answer } | { failure: unknown });

export function registerTools(program: Program): vscode.Disposable[] {
  return [
    vscode.lm.registerTool("repocite_context", {
      prepareInvocation: () => ({ invocationMessage: "Gathering cited evidence" }),
      invoke: (options: Options<ContextInput>, token) => context(program, options, token),
    }),
    vscode.lm.registerTool("repocite_expand", {
      prepareInvocation: () => ({ invocationMessage: "Reading cited lines" }),
      invoke: (options: Options<ExpandInput>, token) => expand(program, options, token),
    }),
  ];
}

/** Each folder has an index of its own and scores do not compare, so the folders share the budget equally. */
async function context(program: Program, { input }: Options<ContextInput>, token: vscode.CancellationToken) {
  const { query, folder: wanted, ...flags } = input;
  const folders = foldersNamed(wanted);
  const total = flags.budget || vscode.workspace.getConfiguration("repocite").get("budget", 3000);
  const asked = folders.slice(0, Math.max(1, Math.floor(total / MIN_BUDGET)));
  const budget = Math.floor(total / asked.length);
  const outcomes = await inEach(asked, (folder) => {
    // Only the user chooses the model, since the command line takes a folder for one.
    const semanticModel = vscode.workspace.getConfiguration("repocite").get("semanticModel");
    return program.run("context", { folder, main: query, flags: { ...flags, budget, semanticModel }, token });
  });

  const texts = outcomes.map(textOf);
  const rest = folders.slice(asked.length);
  if (rest.length > 0) texts.push(`The budget did not reach every folder. ${choices(rest)}`);
  return resultOf(texts);
}

async function expand(program: Program, { input }: Options<ExpandInput>, token: vscode.CancellationToken) {
  const { path, folder: wanted, ...flags } = input;
  const paths = [path].flat();
  const outcomes = await inEach(foldersNamed(wanted), (folder) =>
    program.run("expand", { folder, main: paths, flags, token }),
  );
  const found = outcomes.filter((outcome) => "answer" in outcome);
  // Several paths may lie in several folders, and each part of the answer names its root.
  if (found.length > 1 && paths.length === 1) {
    throw new Error(`Several folders have ${path}. ${choices(found.map(({ folder }) => folder))}`);
  }
  return resultOf(found.map(textOf));
}

/** One at a time, since each may be indexing on every core. It fails only if every folder does. */
async function inEach(
  folders: vscode.WorkspaceFolder[],
  ask: (folder: vscode.WorkspaceFolder) => Promise<Budgeted & Answer>,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const folder of folders) {
    try {
      outcomes.push({ folder, answer: await ask(folder) });
    } catch (failure) {
      if (failure instanceof vscode.CancellationError) throw failure;
      outcomes.push({ folder, failure });
    }
  }
  const failures = outcomes.flatMap((outcome) => ("failure" in outcome ? messageOf(outcome.failure) : []));
  if (failures.length === outcomes.length) throw new Error([...new Set(failures)].join("\n"));
  return outcomes;
}

function textOf(outcome: Outcome): string {
  const root = `root: ${outcome.folder.uri.fsPath}\n`;
  if ("failure" in outcome) return `${root}error: ${messageOf(outcome.failure)}\n`;
  const { text, warnings = [] } = outcome.answer;
  return root + warnings.map((warning) => `warning: ${warning}\n`).join("") + text;
}

function resultOf(texts: string[]): vscode.LanguageModelToolResult {
  return new vscode.LanguageModelToolResult(texts.map((text) => new vscode.LanguageModelTextPart(text)));
}
