import { describe, expect, test } from "vitest";
import { createExtractor } from "../../core/extract/extractor.ts";
import { packagedWasm } from "../../runtimes/node/index.ts";

const { extract } = createExtractor(packagedWasm);

/** The names that are used, as the template spells them at the places that the facts give. */
async function usesIn(text: string, language: "razor" | "cshtml") {
  const { code, problem } = await extract(text, language);
  const lines = text.split("\n");
  const names = code.references.map(
    ({ line, column }) => /^\w*/.exec(lines[line - 1]?.slice(column - 1) ?? "")?.[0],
  );
  return { names: names.join(" "), problem };
}

describe("Razor", () => {
  test.each([
    ["<p>@A.B(C)?.D[E]. Text</p> me@host.com @@x @* @No *@", "A B C D E"],
    ["<p> @(A + B), @await C() </p>", "A B C"],
    ["@if (A) { <p>it's {</p> } else if (B) { @:no @C\n} else { <br> D(); }\nelse where", "A B C D"],
    ["@switch (A) {\n case 1:\n <text>x @B</text>\n break;\n}", "A B"],
    ["@try { A(); } catch (E) { <hr/> } finally { B(); }\n@do { <i> @C</i> } while (D);", "A E B C D"],
    ['@{\n var x = $"{A("}")} <b>";\n <div><div> @B</div> C </div>\n}', "A B"],
    ["@if (A) {\n @section Top { <style>a { }</style> @B }\n}", "A B"],
    ["<script>if (a <b) { go('@A') }</script>", "A"],
  ])("finds the code of %j in its columns, with either line ending", async (text, names) => {
    for (const each of [text, text.replaceAll("\n", "\r\n")])
      expect(await usesIn(each, "cshtml")).toEqual({ names, problem: undefined });
  });

  test("tells a component's code from its text", async () => {
    const text =
      '  <Grid Title="Save" Rows="@All" OnPick="Pick" Context="row">\n <b @onclick="() => Go(row, "a")" />';
    expect(await usesIn(text, "razor")).toEqual({
      names: "Grid Title Rows All OnPick Pick Go",
      problem: undefined,
    });
  });

  test.each(["@if (B) { <p>", "@{ <a href='", "@(", '@{ $"{', "@*", "@if (B) { <p>".repeat(300)])(
    "keeps what comes before something unclosed (%#)",
    async (rest) => {
      const { declarations } = await extract(`@inject Clock Clock\n${rest}`, "razor");
      expect(declarations.map(({ name }) => name)).toEqual(["Clock"]);
    },
  );
});
