// Preloaded into a real repocite process, to make a fault strike at a chosen file operation. FAULT holds the plan:
//   under        the folder whose writes, renames and removals count as steps
//   killAt       the step at which the process is killed. A write is first done by half
//   killAtWrite  the same, counting writes only
//   fail         an error code that every step gives from `failFrom` on. With ENOSPC only writes do, by half
//   trace        a file that gets a line for each step
//   opened       a file that gets a line for each path that is opened, listed or read
const fs = require("node:fs");
const { basename } = require("node:path");
const { syncBuiltinESMExports } = require("node:module");

const {
  under,
  killAt,
  killAtWrite,
  fail,
  failFrom = 1,
  trace,
  opened,
} = JSON.parse(process.env.FAULT ?? "{}");
const real = { ...fs };
const [traceLog, openedLog] = [trace, opened].map((path) => path && real.openSync(path, "a"));
let steps = 0;
let writes = 0;

function interposeStep(name, action) {
  fs[name] = (path, ...rest) => {
    if (!under || !String(path).startsWith(under)) return real[name](path, ...rest);
    steps++;
    const dies = (action === "write" && ++writes === killAtWrite) || steps === killAt;
    if (traceLog) real.writeSync(traceLog, `${action} ${basename(path)}\n`);
    const fails = fail && steps >= failFrom && (fail !== "ENOSPC" || action === "write");
    if (action === "write" && (dies || (fails && fail === "ENOSPC"))) {
      const [content, options] = rest;
      real.writeFileSync(path, content.slice(0, (content.length - 1) >> 1), options);
    }
    if (dies) process.kill(process.pid, "SIGKILL");
    if (fails) throw Object.assign(new Error(`${fail}: cannot ${action} '${path}'`), { code: fail });
    return real[name](path, ...rest);
  };
}

interposeStep("writeFileSync", "write");
interposeStep("renameSync", "rename");
interposeStep("rmSync", "remove");

for (const name of openedLog ? ["openSync", "readFileSync", "readdirSync", "createReadStream"] : []) {
  fs[name] = (path, ...rest) => {
    const isPath = typeof path === "string" && real.existsSync(path);
    const result = real[name](path, ...rest);
    if (isPath) real.writeSync(openedLog, `${JSON.stringify(real.realpathSync.native(path))}\n`);
    return result;
  };
}

syncBuiltinESMExports();
