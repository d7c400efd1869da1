// Indexes the current folder again and again through the built library, and prints what it found and the memory in use.
import { openWorkspace } from "../../dist/js/index.js";

const [rounds, ...paths] = process.argv.slice(2);
const workspace = await openWorkspace({ root: ".", cache: false });
const outlines = new Set();
const memory = [];
for (let round = 0; round < Number(rounds); round++) {
  const { reuse } = await workspace.index({ force: true });
  if (reuse.rebuiltFiles !== paths.length) throw new Error(`Only ${reuse.rebuiltFiles} files were parsed`);
  const found = [];
  for (const path of paths) found.push(await workspace.outline({ path, refresh: false }));
  outlines.add(JSON.stringify(found));
  memory.push(process.memoryUsage.rss());
}
await workspace.close();
console.log(JSON.stringify({ outlines: [...outlines].map((text) => JSON.parse(text)), memory }));
