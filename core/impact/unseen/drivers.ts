// Tests that run the program from outside, and so need import none of it: through a browser or a process.

import { roleOf } from "../../base/file-role.ts";
import { groupBy } from "../../base/groups.ts";
import { type Family, familyOf } from "../../base/languages.ts";
import { isWithin } from "../../base/paths.ts";
import { Contexts } from "../../graph/refs/contexts.ts";
import { LinedText } from "../../graph/refs/words.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, kept, keptBy, type Place, remembered } from "../analysis.ts";
import { rulesOf } from "../languages.ts";
import { hasWord, linesWith } from "../named/tokens.ts";
import { foldersInRepository, isBrowserTest, projectOf, testsOfProject } from "../tests/projects.ts";
import { allProjects, codeOfProject, projectOfFile, withDependents, withEnclosing } from "./projects.ts";

/** The calls of the usual libraries of each family. `words` find the lines in the index, and `call` tells which of them count. */
export type CallPatterns = Partial<Record<Family, { words: string; call: RegExp }>>;

const STARTS_PROCESS: CallPatterns = {
  javascript: {
    words: "spawn exec execa fork command",
    call: /(?:(?<![.\w])|(?:child_?[pP]rocess|cp|Bun)\.)(?:spawn|exec|execFile|execa\w*|fork)(?:Sync|Async)?[(`]|promisify\((?:\w+\.)?exec|Deno\.Command\(/,
  },
  python: {
    words: "subprocess popen check_output check_call system pexpect executable runpy",
    call: /subprocess\.(?:run|call|Popen|check_\w+|getoutput)\(|(?<![.\w])(?:Popen|check_output|check_call)\(|create_subprocess_\w{1,10}\(|os\.(?:system|popen)\(|pexpect\.\w+\(|sys\.executable|runpy\.run_/,
  },
  go: { words: "command testscript", call: /\b(?:exec|icmd)\.Command(?:Context)?\(|testscript\.Run/ },
  dart: { words: "process", call: /Process\.(?:run|runSync|start)\(/ },
  rust: { words: "command cargo trycmd", call: /Command::new\(|cargo_bin|CARGO_BIN_EXE|trycmd::/ },
  ruby: {
    words: "open3 system popen spawn run_command bin exe",
    call: /Open3\.\w+|IO\.popen|(?<![.\w:])(?:system|spawn|run_command\w*)[( ]+["'\w*]|(?:Process|PTY)\.spawn|(?:`|%x.)[^`]{0,80}\b(?:bin|exe)\//,
  },
  php: {
    words: "process exec proc_open passthru",
    call: /new Process\(|Process::\w+\(|(?<![>:\w])(?:shell_exec|exec|proc_open|passthru)\(/,
  },
  jvm: { words: "processbuilder exec", call: /ProcessBuilder\(|getRuntime\(\)\.exec\(/ },
  csharp: { words: "process", call: /Process\.Start\(|new Process(?:StartInfo)?\b/ },
  swift: { words: "process", call: /\bProcess\(\)/ },
  c: { words: "popen system", call: /\b(?:popen|system)\(/ },
};
/** Programs that run none of the project's code. */
const OTHER_PROGRAM =
  /\((?:ctx, )?\[?\s?["'`](?:git|ls|cat|cp|mv|rm|mkdir|mkfifo|chmod|echo|which|tar|diff|sleep|openssl|shellcheck)["'` ]/;

const nameOfPatterns = (calls: CallPatterns) =>
  Object.values(calls)
    .map(({ call }) => call)
    .join();

/** The lines of test code that have a call, each with the text that its pattern matched. */
export const linesOfCalls = keptBy(nameOfPatterns, async (analysis, calls: CallPatterns) => {
  const found: (Place & { text: string })[] = [];
  for (const [family, { words, call }] of Object.entries(calls)) {
    const isTestCode = ({ path, language }: IndexedFile) =>
      familyOf(language) === family && roleOf(path) === "test";
    if (!analysis.snapshot.files.some(isTestCode)) continue;
    const places = words.split(" ").flatMap((word) => linesWith(analysis, word, isTestCode));
    for (const [file, inFile] of groupBy(
      places.sort((a, b) => a.file.id - b.file.id || a.line - b.line),
      ({ file }) => file,
    )) {
      const source = new LinedText((await analysis.snapshot.read(file)) ?? "");
      const contexts = new Contexts(file, source.text);
      for (const line of new Set(inFile.map((place) => place.line))) {
        const text = source.line(line).slice(0, 400);
        const match = call.exec(text);
        if (!match || OTHER_PROGRAM.test(text)) continue;
        const context = contexts.at(source.startOf(line) + match.index);
        // Ruby runs what stands in backticks.
        if (context === "code" || (context === "string" && /^[`%]/.test(match[0])))
          found.push({ file, line, text: match[0] });
      }
    }
  }
  return found;
});

/** The projects whose tests may run the program of a file: those that hold or import it, and those of tests alone. */
const projectsDriving = kept((analysis, project: string) => {
  const repository = foldersInRepository(analysis, project).at(-1) ?? ".";
  const isOfTests = (other: string) =>
    isWithin(other, repository) &&
    codeOfProject(analysis, other).every(
      ({ path }) => roleOf(path) === "test" || /\.config\.\w+$/.test(path),
    );
  return new Set([
    ...withDependents(analysis, [project]),
    ...withEnclosing(analysis, project),
    ...allProjects(analysis).filter(isOfTests),
  ]);
});

/** Whether some test code may run the program that a file is part of. */
export function isNear(analysis: Analysis, { file }: Place, path: string): boolean {
  return projectsDriving(analysis, projectOf(analysis, path)).has(projectOfFile(analysis, file));
}

/** The test code that starts a process, which may be the program that a file is part of. */
export async function processStarts(analysis: Analysis, path: string): Promise<Place[]> {
  const starts = (await linesOfCalls(analysis, STARTS_PROCESS)).filter((it) => isNear(analysis, it, path));
  return starts.length > 0 && hasProgram(analysis, projectOf(analysis, path)) ? starts : [];
}

/** Any script can be run, but compiled code only through a `main`. */
const hasProgram = remembered((analysis, project: string) => {
  const files = [...withDependents(analysis, [project])].flatMap((one) => codeOfProject(analysis, one));
  const isProgram = (file: IndexedFile) =>
    !rulesOf(file.language).needsMain ||
    (hasWord(analysis, file, "main") &&
      analysis.snapshot.declarations(file).some(({ name }) => name === "main"));
  return files.some(isProgram);
});

const browserTestsOf = kept((analysis, project: string) =>
  testsOfProject(analysis, project).filter((test) => isBrowserTest(analysis, test)),
);

export function browserTests(analysis: Analysis, path: string): IndexedFile[] {
  return [...projectsDriving(analysis, projectOf(analysis, path))].flatMap((project) =>
    browserTestsOf(analysis, project),
  );
}

/** A page of any project in the repository may call a route. */
export function browserTestsOfRepository(analysis: Analysis, path: string): IndexedFile[] {
  const repository = foldersInRepository(analysis, path).at(-1) ?? ".";
  return allProjects(analysis).flatMap((project) =>
    isWithin(project, repository) ? browserTestsOf(analysis, project) : [],
  );
}
