// Finds Chromium for the browser tests. Run as a script, it says what to install if there is none.
import { accessSync, constants } from "node:fs";
import { basename, delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome-stable", "google-chrome"];
const ELSEWHERE = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function onPath(name) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(isProgram);
}

function find() {
  const named = process.env.CHROMIUM;
  if (named && !isProgram(named)) throw new Error(`CHROMIUM names ${named}, which is not a program.`);
  return named || (NAMES.map(onPath).find(Boolean) ?? ELSEWHERE.find(isProgram));
}

export function chromiumPath() {
  const found = find();
  if (found) return found;
  throw new Error(
    "The browser tests need Chromium. Install it (on Debian: sudo apt-get install chromium), or set CHROMIUM to its path. " +
      "`npm run test:quick` needs no browser.",
  );
}

if (basename(process.argv[1] ?? "") === "chromium.mjs") {
  try {
    chromiumPath();
  } catch (error) {
    console.error(error.message);
    // Without `--require` the other tests still run, and the browser tests fail with this same message.
    if (process.argv.includes("--require")) process.exitCode = 1;
  }
}
