import * as z from "zod/mini";
import * as fields from "../../core/operations/fields.ts";
import type { Operation } from "../../core/operations/operation.ts";
import { OPERATIONS } from "../../core/operations/table.ts";
import type { ThreadOptions } from "../node/backend-thread.ts";

/** A command that only the command line has, such as a server. Its code is loaded only when it runs. */
export interface Service<Schema extends z.ZodMiniObject = z.ZodMiniObject>
  extends Pick<Operation<Schema>, "name" | "summary" | "example" | "input" | "positional" | "fileFlag"> {
  start(input: z.output<Schema>, workspace: ThreadOptions, options: { json: boolean }): Promise<void>;
}

export type Command = Operation | Service;

const defineService = <Schema extends z.ZodMiniObject>(service: Service<Schema>) => service;

const tools = fields.described(
  "The MCP tools to offer",
  z._default(fields.oneOf(["default", "all"]), "default"),
);

const mcp = defineService({
  name: "mcp",
  summary: "Serve a coding agent over MCP, on standard input and output",
  example: "--tools all",
  input: z.strictObject({ tools }),
  async start(input, workspace) {
    const { serveOnStdio } = await import("../mcp/stdio.ts");
    await serveOnStdio(workspace, input.tools);
  },
});

const serve = defineService({
  name: "serve",
  summary: "Serve the HTTP API, MCP over HTTP and the web app",
  example: "--port 8080",
  input: z.strictObject({
    port: fields.described(
      "The port, or 0 for any free one",
      z._default(fields.wholeNumber(0, 65_535), 7343),
    ),
    host: fields.described(
      "The address to listen on. Any but loopback needs a token",
      z._default(fields.text(), "127.0.0.1"),
    ),
    token: fields.optionalText(
      "The bearer token that requests must carry. REPOCITE_TOKEN keeps it out of `ps`",
    ),
    allowHost: fields.described(
      "A further name that requests may use, such as a proxy's. It needs a token",
      z._default(z.array(fields.text()), []),
    ),
    tools,
  }),
  async start(input, workspace, { json }) {
    const { serveUntilStopped } = await import("../server/listen.ts");
    await serveUntilStopped(workspace, { ...input, json });
  },
});

const completions = defineService({
  name: "completions",
  summary: "Print a script that completes commands and flags in a shell",
  example: "bash >> ~/.bashrc",
  positional: { name: "shell", usage: "SHELL" },
  input: z.strictObject({ shell: fields.described("The shell", fields.oneOf(["bash", "zsh", "fish"])) }),
  async start({ shell }, _workspace, { json }): Promise<void> {
    const script = (await import("./completions.ts")).completionScript(shell, COMMANDS);
    await new Promise((written) =>
      process.stdout.write(json ? `${JSON.stringify({ script })}\n` : script, written),
    );
  },
});

/** Everything that the command line takes, in the order that help lists it. */
export const COMMANDS: readonly Command[] = [
  ...Object.values<Operation>(OPERATIONS),
  mcp,
  serve,
  completions,
];
