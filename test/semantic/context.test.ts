import { expect, onTestFinished, test, vi } from "vitest";
import { makeFolder } from "../support/folder.ts";
import { onDisk } from "../support/workspace.ts";
import { standIn } from "./stand-in.ts";

test("a model finds the file that shares no word with the request, and is only asked when named", async () => {
  const server = await standIn();
  vi.stubEnv("OLLAMA_HOST", server.host);
  onTestFinished(() => void vi.unstubAllEnvs());
  const workspace = await onDisk(
    makeFolder({
      "src/a.ts": "export function sendInvoice(bill) {\n  return post(bill);\n}\n",
      "src/b.ts": "export function retry(task) {\n  return task();\n}\n",
      "ui/c.ts": "export function paint(wall) {\n  return wall;\n}\n",
    }),
  );
  expect((await workspace.context("collect money")).files).toEqual([]);
  expect(server.requests).toEqual([]);

  await workspace.context("collect money", { semanticModel: "meaning", path: "ui" });
  expect(server.embedded().join()).toContain("paint");
  expect(server.embedded().join()).not.toContain("invoice");

  const { files, excerpts } = await workspace.context("collect money", { semanticModel: "meaning" });
  expect([files[0].path, excerpts[0].path]).toEqual(["src/a.ts", "src/a.ts"]);
  await expect(workspace.context("money", { semanticModel: "absent" })).rejects.toThrow(
    /ollama pull absent.*download it into .*absent/,
  );
});
