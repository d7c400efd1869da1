import { appendFileSync, chmodSync, cpSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { git, initRepo, makeFolder, makeRepo, writeFiles } from "../support/folder.ts";
import { inLibrary, libraryAnswers, storedFiles } from "./answers.ts";

/** The body of a token. It starts with a lower-case word, which any list of terms would hold as it is. */
export const SECRET = ["qzvkwjxh", "bnmrtplg", "fdcwkqzv", "x7h2n9r4", "p5g8"].join("");
const TOKEN = `ghp_${SECRET}`;
/** Only files beyond the root hold this word. */
export const OUTSIDE_WORD = "narwhal";
/** Only a former content and the name of a removed file hold this word. */
export const FORMER_WORD = "walrus";
/** Sets a terminal's title, clears its screen, and reverses what follows. */
const ESCAPES = "\x1b]0;owned\x07\x1b[2J\x9b2J\u202e";
/** What would start a line of its own if a name were printed as it is. */
export const FORGED_LINE = "forged.js";

export const ODD_NAMES = [`a\n${FORGED_LINE}`, "--output=made.js", "-rf.js", `e${ESCAPES}.js`, ":(top)*.js"];

const PROGRAM_SETTINGS =
  `core.fsmonitor core.pager core.editor core.sshCommand core.askPass core.alternateRefsCommand
  pager.diff pager.log pager.status pager.ls-files diff.external diff.trap.command diff.trap.textconv
  filter.trap.clean filter.trap.smudge filter.trap.process merge.trap.driver gpg.program credential.helper`.split(
    /\s+/,
  );
const HOOKS = ["post-index-change", "reference-transaction", "pre-auto-gc", "fsmonitor-watchman"];

const source = (name: string, body = "") => `import { pay } from "./pay.js";
/** Refunds ${ESCAPES} an invoice. */
export function ${name}() { return pay("${ESCAPES}"); }${body}
`;

const PAY = `import { Pool } from "pg";
const token = "${TOKEN}";
const db = new Pool({ connectionString: "postgres://app:${SECRET}@db/app" });
export function pay(key = "${TOKEN}") {
  fetch("/refund/${TOKEN}");
  return db.query('SELECT id FROM "in${ESCAPES}voices"', process.env["A${ESCAPES}"]);
}
`;

function pointersTo(outside: string) {
  return {
    "tsconfig.json": JSON.stringify({
      extends: `${outside}/tsconfig.json`,
      references: [{ path: outside }],
      compilerOptions: { baseUrl: outside, paths: { "@out/*": [`${outside}/*`] } },
    }),
    "package.json": JSON.stringify({
      name: `shop${ESCAPES}`,
      description: `Refunds ${TOKEN}`,
      main: `${outside}/lib.js`,
      workspaces: [outside, "../*"],
      scripts: { [`test${ESCAPES}`]: `TOKEN=${TOKEN} vitest` },
      dependencies: {
        out: `file:${outside}`,
        [`x${ESCAPES}`]: `git+https://app:${SECRET}@example.invalid/x`,
      },
    }),
    "go.mod": `module shop\nrequire out v1.0.0\nreplace out => ${outside}\n`,
    "go.work": `use ${outside}\n`,
    "main.go": 'package main\nimport "out"\nfunc main() { out.Run() }\n',
    "Cargo.toml": `[package]\nname = "shop"\n[lib]\npath = "${outside}/lib.rs"\n`,
    "src/main.rs": `#[path = "../${outside}/lib.rs"]\nmod out;\nfn main() { out::run() }\n`,
    "requirements.txt": `-r ${outside}/requirements.txt\n`,
    "openapi.yaml": `openapi: 3.0.0\npaths:\n  /out:\n    $ref: ${outside}/paths.yaml\n`,
    "uses.ts": ["@out/lib", `${outside}/lib.js`, "./linked/lib.js", "./link.js", "out"]
      .map((specifier, n) => `import { run as run${n} } from "${specifier}";\nrun${n}();\n`)
      .join(""),
  };
}

/** Names a program in every setting that takes one, partly through an included file, and installs it as hooks. */
function setTraps(repo: string, program: string): void {
  const gitFolder = git(repo, "rev-parse", "--absolute-git-dir");
  const section = (key: string) =>
    key.replace(
      /^(\w+)(?:\.(\w+))?\.([\w-]+)$/,
      (_, name, sub, last) => `[${name}${sub ? ` "${sub}"` : ""}]\n${last} = ${program}\n`,
    );
  writeFiles(gitFolder, { included: PROGRAM_SETTINGS.map(section).join("") });
  appendFileSync(join(gitFolder, "config"), "[include]\npath = included\n");
  mkdirSync(join(gitFolder, "hooks"), { recursive: true });
  for (const hook of HOOKS) cpSync(program, join(gitFolder, "hooks", hook));
}

/** An index that was built for the folder beyond the root, and links where repocite would write. */
async function shipIndex(root: string, outside: string): Promise<void> {
  const cache = makeFolder();
  await libraryAnswers({ root: outside, cache });
  const index = join(root, ".repocite/index");
  mkdirSync(index, { recursive: true });
  for (const path of storedFiles(cache)) cpSync(path, join(index, path.split("/").at(-1)));
  for (const name of ["derived-packages", "derived-openapi", `text-${"0".repeat(16)}.db`]) {
    rmSync(join(index, name), { force: true });
    symlinkSync(join(outside, "lib.js"), join(index, name));
  }
  symlinkSync(join(outside, "lib.js"), join(root, ".repocite/.gitignore"));
}

/** A repository with every trap at once, a submodule, a staged edit and unstaged ones. */
export async function hostileFolder() {
  const parent = makeFolder();
  const [root, outside, marks] = ["root", "outside", "marks"].map((name) => join(parent, name));
  writeFiles(outside, {
    "lib.js": `export function run() { return "${OUTSIDE_WORD} refund"; }\nexport const ${OUTSIDE_WORD} = 1;\n`,
    "lib.rs": `pub fn run() {}\npub fn ${OUTSIDE_WORD}() {}\n`,
    "tsconfig.json": "{}",
    "package.json": `{ "name": "${OUTSIDE_WORD}" }`,
    "requirements.txt": `${OUTSIDE_WORD}==1\n`,
    "paths.yaml": `get:\n  summary: ${OUTSIDE_WORD}\n`,
  });
  const program = join(parent, "program");
  writeFiles(parent, { program: `#!/bin/sh\necho "$0 $*" >> '${marks}'\nexit 1\n` });
  chmodSync(program, 0o755);

  const attributes = "* filter=trap diff=trap merge=trap\n";
  initRepo(root, {
    ...pointersTo(relative(root, outside)),
    ...Object.fromEntries(ODD_NAMES.map((name, n) => [name, source(`refund${n}`)])),
    ".gitattributes": attributes,
    ".env": `TOKEN=${TOKEN}\nPASSWORD=${SECRET}\n`,
    "README.md": `# Shop ${ESCAPES}\n\nIt refunds invoices, with the key ${TOKEN} and ${ESCAPES} more.\n`,
    "pay.js": PAY,
    "pay.test.js": source("refundTest"),
    "server.js": `import express from "express";\nimport { pay } from "./pay.js";\nexpress().get("/r${ESCAPES}/${TOKEN}", pay);\n`,
    "edited.js": source("refundOld", `\nexport const ${FORMER_WORD} = "${TOKEN}";`),
    [`${FORMER_WORD}.js`]: source("refundGone", `\nconst old = "${TOKEN}";`),
  });
  git(
    root,
    "submodule",
    "add",
    "--quiet",
    makeRepo({ ".gitattributes": attributes, "s.js": source("refundSub") }),
    "sub",
  );
  initRepo(join(root, `-r\n${FORGED_LINE}${ESCAPES}`), { "n.js": source("refundNested") });
  for (const [name, target] of [
    ["link.js", "lib.js"],
    ["linked", "."],
    [".repociteignore", "lib.js"],
    ["AGENTS.md", "lib.js"],
  ]) {
    symlinkSync(join(outside, target), join(root, name));
  }
  appendFileSync(join(root, "pay.js"), "// Refunds too.\n");
  git(root, "commit", "--quiet", "--all", `--message=Refund with ${TOKEN} ${ESCAPES}`);
  await shipIndex(root, outside);
  await inLibrary(root, undefined, (workspace) => workspace.wiki({ write: false }));

  rmSync(join(root, `${FORMER_WORD}.js`));
  writeFiles(root, { "edited.js": source("refundNew"), "pay.js": PAY.replace("key =", "other =") });
  git(root, "add", "edited.js");
  for (const name of [...ODD_NAMES, "sub/s.js"])
    appendFileSync(join(root, name), `export const key = "${TOKEN}";\n`);
  appendFileSync(join(root, ".env"), `OTHER=${SECRET}\n`);
  const diffOf = (...paths: string[]) => `${git(root, "diff", "HEAD", "--", ...paths)}\n`;
  const [diff, sourceDiff] = [diffOf(), diffOf("*.js")];
  for (const repo of [root, join(root, "sub")]) setTraps(repo, program);

  const log = `ok\nError: refund refused for ${TOKEN} ${ESCAPES} at postgres://app:${SECRET}@db/app
    at pay (${root}/pay.js:5:3)\n    at run (${outside}/lib.js:1:1)\n    at run (${root}/link.js:1:1)\n`;
  return { root, outside, marks, diff, sourceDiff, log };
}
