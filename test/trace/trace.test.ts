import { describe, expect, test } from "vitest";
import { locate } from "../../core/context/trace/locate.ts";
import { readTrace } from "../../core/context/trace/read.ts";
import { SAMPLES } from "./samples.ts";

describe("readTrace", () => {
  test.each(Object.entries(SAMPLES))("reads %s", (_, sample) => {
    const trace = readTrace(sample.text);
    const frames = trace.frames.map(({ kind, path, line, symbol }) =>
      `${kind === "diagnostic" ? "!" : ""}${path}:${line} ${symbol ?? ""}`.trim(),
    );
    expect(frames).toEqual(sample.frames);
    expect(trace.failedTests).toEqual("tests" in sample ? sample.tests : []);
    expect(trace.diagnosticLines.join("\n")).toContain(sample.message);
    expect(trace.isTrace).toBe(true);
    expect(trace.text).not.toContain("\r");
    expect(trace.text).not.toContain("\u001b");
  });

  test("prose that quotes a trace has frames, but is no trace", () => {
    const prose =
      "Saving a cart fails\nWhen I save a cart that has no lines, I get this and the page stays empty:";
    const trace = readTrace(`${prose}\n${SAMPLES.python.text}`);
    expect(trace.frames).toHaveLength(4);
    expect(trace.isTrace).toBe(false);
    expect(readTrace("where is the tax rate loaded, at 10:30?")).toMatchObject({
      frames: [],
      isTrace: false,
    });
  });

  test.each(["at ", "a.b", "/a b", "at a (", "#1 a ", " in /a.php", "\u001b]", "_", "a.py:1"])(
    "gets through a megabyte of %j",
    (piece) => {
      const line = piece.repeat(2000 / piece.length);
      expect(readTrace(`${line}\n`.repeat(250) + line.repeat(250)).failedTests).toEqual([]);
    },
  );
});

describe("locate", () => {
  const workspace = [
    "django/db/x.py",
    "django/utils.py",
    "django/__init__.py",
    "a/src/cart.ts",
    "b/src/cart.ts",
    "context.go",
    "render/context.go",
    "testing.go",
    "src/lib.rs",
    "src/main/java/com/shop/Cart.java",
    "packages/router/lib/layer.js",
  ];
  test.each([
    ["/venv/lib/python3.11/site-packages/django/db/x.py", ["django/db/x.py"]],
    ["C:\\Python311\\Lib\\site-packages\\django\\utils.py", ["django/utils.py"]],
    ["/venv/lib/python3.11/site-packages/requests/utils.py", []],
    ["/usr/lib/python3.11/email/utils.py", []],
    ["C:/Python311/Lib/email/utils.py", []],
    ["/home/me/mine/__init__.py", []],
    ["/ci/src/cart.ts", ["a/src/cart.ts", "b/src/cart.ts"]],
    ["D:/ci/B/src/cart.ts", ["b/src/cart.ts"]],
    ["/ci/node_modules/shop/src/cart.ts", []],
    ["/ci/node_modules/@web/router/lib/layer.js", ["packages/router/lib/layer.js"]],
    ["/repo/context.go", ["context.go"]],
    ["/go/src/example.com/web/render/context.go", ["render/context.go"]],
    ["/usr/local/go/src/testing/testing.go", []],
    ["/root/go/pkg/mod/example.com/other@v1.2.0/context.go", []],
    ["/root/.cargo/registry/src/index-6f17/serde-1.0.1/src/lib.rs", []],
    ["com/shop/Cart.java", ["src/main/java/com/shop/Cart.java"]],
    ["org/other/Cart.java", []],
  ])("%s", (path, expected) => {
    expect(locate([{ path }], workspace).flatMap((found) => found.paths)).toEqual(expected);
  });
});
