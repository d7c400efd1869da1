import { asRepociteError, RepociteError } from "../../core/base/errors.ts";
import { printable } from "../../core/base/printable.ts";
import { commandLineWording } from "../../core/base/wording.ts";
import { validate } from "../../core/operations/fields.ts";
import { type Operation, plainView } from "../../core/operations/operation.ts";
import { perform } from "../../core/operations/session/perform.ts";
import { Session } from "../../core/operations/session/session.ts";
import type { WasmPort } from "../../core/ports.ts";
import manifest from "../../package.json" with { type: "json" };
import { nodeHost } from "../node/host.ts";
import { isInside, resolveExisting, toWorkspacePath } from "../node/paths.ts";
import { findRoot, samePlaceInWorktree } from "../node/root.ts";
import { packagedWasm } from "../node/wasm.ts";
import { oneShotWorkers } from "../node/workers.ts";
import { type CommandLine, parseCommandLine } from "./arguments.ts";
import type { Service } from "./commands.ts";
import { keepHeapSmall, limitHeapGrowth } from "./engine.ts";
import { commandHelp, generalHelp } from "./help.ts";
import { readDocument, readStandardInput } from "./input.ts";
import { jsonPieces } from "./json-pieces.ts";
import { progressBar, viewFor } from "./terminal.ts";

const { stdout, stderr } = process;

/** Runs one command line, and returns the exit code. `tune` may change how WebAssembly is compiled. */
export async function runCommandLine(
  args: readonly string[],
  tune = (wasm: WasmPort) => wasm,
): Promise<number> {
  try {
    if (args[0] === "--version" || args[0] === "-V") {
      stdout.write(`${manifest.version}\n`);
      return 0;
    }
    const commandLine = parseCommandLine(args);
    const { operation, options } = commandLine;
    if (options.help)
      stdout.write(operation ? commandHelp(operation, viewFor(stdout)) : generalHelp(viewFor(stdout)));
    else if (operation && "start" in operation) await runService(operation, commandLine);
    else if (operation) await runOperation(operation, commandLine, tune(packagedWasm));
    else throw new RepociteError("usage", `Name a command.\n\n${generalHelp(plainView()).trimEnd()}`);
    return 0;
  } catch (error) {
    return reportFailure(error, args);
  }
}

async function runService(service: Service, { input, options, label }: CommandLine): Promise<void> {
  const settings = validate(service.input, input, label);
  const cwd = resolveExisting(process.cwd());
  const named = findRoot(cwd, options.root);
  // An agent's settings name the root, and are copied unchanged into each new worktree.
  const root = service.name === "mcp" ? (samePlaceInWorktree(cwd, named) ?? named) : named;
  limitHeapGrowth();
  await service.start(settings, { root, discovery: options.discovery }, options);
  // Workers may still be indexing. Nothing is lost, since an index is published whole or not at all.
  process.exit(0);
}

async function runOperation(
  operation: Operation,
  { input, file, options, label }: CommandLine,
  wasm: WasmPort,
): Promise<void> {
  const { positional, fileFlag } = operation;
  if (positional?.stdin && input[positional.name] === "-") input[positional.name] = await readStandardInput();
  if (positional && file !== undefined) input[positional.name] = await readDocument(file);
  const named = fileFlag && input[fileFlag];
  if (fileFlag && typeof named === "string") input[fileFlag] = await readDocument(named);
  if (positional?.file && !(positional.name in input)) {
    throw new RepociteError("usage", `Name a file, or pipe text into \`repocite ${operation.name}\`.`);
  }

  const cwd = resolveExisting(process.cwd());
  const root = findRoot(cwd, options.root);
  const from = isInside(cwd, root) ? toWorkspacePath(root, cwd, ".") : ".";
  const host = nodeHost(root, undefined, { wasm, workers: oneShotWorkers(), isShortLived: true });
  const session = new Session(host, options.discovery);
  if (input.export === true || operation.name === "impact") keepHeapSmall();
  const bar = progressBar(stderr);
  const words = commandLineWording(label);
  const result = await perform(session, operation, input, { from, words, onProgress: bar.update }).finally(
    bar.clear,
  );

  for (const warning of result.warnings ?? []) {
    stderr.write(`${viewFor(stderr).paint("alert", "warning:")} ${printable(warning)}\n`);
  }
  if (!options.json) stderr.write(operation.aside?.(result, viewFor(stderr, from)) ?? "");
  const isCompactJson = options.json ? !stdout.isTTY : operation.rendersAsJson?.(result);
  if (isCompactJson) for (const piece of jsonPieces(result)) await print(printable(piece));
  else stdout.write(options.json ? toJson(result) : operation.render(result, viewFor(stdout, from)));
}

/** Waits for a slow reader, since what a pipe cannot take yet is kept in memory. */
function print(text: string): Promise<void> {
  return new Promise((resolve) => stdout.write(text, () => resolve()));
}

function reportFailure(error: unknown, args: readonly string[]): number {
  const failure = asRepociteError(error);
  const { code, message } = failure;
  // The command line may be what failed to parse, so the flag is looked for directly.
  const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (flags.includes("--json") || /(?:^| )--format[ =](?:json|agent)(?: |$)/.test(flags.join(" ")))
    stdout.write(toJson({ error: { code, message } }));
  else stderr.write(`${viewFor(stderr).paint("alert", "error:")} ${printable(message)}\n`);
  return failure.refusesInput ? 2 : 1;
}

/** Indented for a person at a terminal, and compact for anything that pays by the token. */
function toJson(value: object): string {
  return `${printable(JSON.stringify(value, null, stdout.isTTY ? 2 : 0))}\n`;
}
