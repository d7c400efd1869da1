import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { printable } from "../../core/base/printable.ts";
import { MAX_REQUEST_BYTES } from "../../core/operations/fields.ts";
import { backendOf } from "../../core/operations/served.ts";
import type { Session } from "../../core/operations/session/session.ts";
import { indexAhead, stopRequested } from "../node/service.ts";
import { mcpServers } from "./server.ts";
import type { ToolSet } from "./tools.ts";

/** Resolves when the client has gone. */
export async function serveOnStdio(session: Session, tools: ToolSet): Promise<void> {
  const { stdin, stdout, stderr } = process;
  if (stdin.isTTY) stderr.write("Waiting for an MCP client. `repocite init --agent NAME` sets one up.\n");
  const newServer = mcpServers(backendOf(session), tools);
  const transport = new StdioServerTransport(stdin, stdout, { maxBufferSize: MAX_REQUEST_BYTES });
  let stopIndexing: (() => void) | undefined;
  serveStdio(
    () => {
      stopIndexing ??= indexAhead(session);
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
  stopIndexing?.();
}
