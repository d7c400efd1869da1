#!/usr/bin/env node
import { collectRarely, delayOptimising, withPlainModules } from "./engine.ts";
import { isInScript, loadModules, loadScript } from "./program.ts";

const args = process.argv.slice(2);
const isNode = !process.versions.bun && !process.versions.deno;
const usesScript = isNode && isInScript(args);
const program = usesScript ? loadScript().program : await loadModules();

// A reader such as `head` may close the pipe early, which is no failure of ours.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

// This comes last, because under other flags V8 refuses all bytecode that was compiled ahead, Node's own too.
if (usesScript) delayOptimising();
if (usesScript && args[0] === "index") collectRarely();
process.exitCode = await program.runCommandLine(args, usesScript ? withPlainModules : undefined);
