import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { printable } from "../../core/base/printable.ts";
import { MAX_REQUEST_BYTES } from "../../core/operations/fields.ts";
import { BackendThread, type ThreadOptions } from "../node/backend-thread.ts";
import { indexAhead, stopRequested } from "../node/service.ts";
import { mcpServers } from "./server.ts";
import type { ToolSet } from "./tools.ts";

/** Resolves when the client has gone. */
export async function serveOnStdio(workspace: ThreadOptions, tools: ToolSet): Promise<void> {
  const { stdin, stdout, stderr } = process;
  if (stdin.isTTY) stderr.write("Waiting for an MCP client. `repocite init --agent NAME` sets one up.\n");
  const backend = new BackendThread(workspace);
  const newServer = mcpServers(backend, tools);
  const transport = new StdioServerTransport(stdin, stdout, { maxBufferSize: MAX_REQUEST_BYTES });
  serveStdio(
    () => {
      indexAhead(backend);
      return newServer();
    },
    { transport, onerror: (error) => stderr.write(`warning: ${printable(error.message)}\n`) },
  );

  // The transport closes itself when its input ends or either pipe fails.
  const closed = new Promise<void>((resolve) => {
    const { onclose } = transport;
    transport.onclose = () => {
      onclose?.();
      resolve();
    };
  });
  await Promise.race([closed, stopRequested()]);
}
