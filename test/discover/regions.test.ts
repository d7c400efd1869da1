// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings hold source code
import { describe, expect, it } from "vitest";
import { regionsOf } from "../../core/discover/regions.ts";

/** Strings stand between « and », and comments between ‹ and ›. */
const SAMPLES: [string, string][] = [
  ["typescript", "a(«'x\\'y'», «\"//\"») ‹// it's›\nb ‹/* ' */› c"],
  ["typescript", "«`a ${»f({ b: «`c${»d«}`» })«} e`»; g"],
  ["javascript", "a = b / c / d; e = «/[/\"]'/».test(f); return «/`/»"],
  ["tsx", "<p>Don't {a} <b c={d} /></p>\n<i>«'tis</i>»\nnext"],
  ["tsx", "<a>https://b.invalid/{c}</a> ‹// d›"],
  ["ruby", "A = «/\n  # '\n/»x"],
  ["python", '«"""a\n\'"""» + «f"{{b}} {»c[«\'d\'»]«}"» ‹# e›'],
  ["go", "a(«`b\\`», «'\"'») ‹// c›"],
  ["rust", "fn a<'b>(c: &'b str) { «r#\"d\"e\"#»; «'\\''» ‹/* /* f */ */› }"],
  ["java", '«"""\n"a"\n"""» + «\'"\'» + b'],
  ["kotlin", '«"a ${»b(«"c"»)«}"» + «"""\\"""»'],
  ["ruby", "a(<<~ONE, b) ‹# c›\n«  it's #{»d«}\n  ONE»\ne «%w[f [g]]» << H % (i)"],
  ["ruby", "‹=begin\n'\n=end›\na = «/'#{»b«}/»"],
  ["php", "«<p>it's <?php» a(«\"b {»$c->d«}\"»); ‹// e ›«?> f <?=» #[G] <<<H\n«'\nH»;"],
  ["csharp", '«@"a\\""b"» + «$"{{c}} {»d«}"»'],
  ["cpp", "«R\"x(a)\")x\"» + 1'000'000 + «'\"'»"],
  ["swift", '«"a \\(»b(c)«)"» + «#"d"e"#»'],
  ["vue", '‹<!-- a -->›<p :b="c">it\'s</p><script lang="ts">d(«\'e\'») ‹// f›\n</script>'],
  ["elixir", 'a?(«?"») <> «"b #{»c«}"» <> «~r/"#/» ‹# d›'],
  ["lua", "‹--[=[ ]] ' ]=]› a(«[==[b]]]==]») ‹-- c›"],
  ["sql", "select «'it''s'» ‹-- a›"],
  ["shell", 'echo $# ${a#b} «"c $(»d «"e"»«)"» ‹# f›\ncat <<EOF\n«it\'s\nEOF»\ng'],
  ["yaml", 'a: it\'s b#c ‹# d›\ne: «"# f"»'],
  ["toml", "a = «'b\\'» ‹# c›"],
  ["text", 'it\'s "plain" # text'],
];

describe("regionsOf", () => {
  it.each(SAMPLES)("reads %s: %s", (language, marked) => {
    const text = marked.replace(/[«»‹›]/g, "");
    let shown = text;
    for (const { start, end, kind } of regionsOf(text, language).reverse()) {
      const [left, right] = kind === "string" ? "«»" : "‹›";
      shown = shown.slice(0, start) + left + shown.slice(start, end) + right + shown.slice(end);
    }
    expect(shown).toBe(marked);
  });

  it("reads interpolations that nest without end", () => {
    const text = "`${".repeat(50_000);
    expect(regionsOf(text, "javascript").at(-1)?.end).toBeGreaterThan(text.length - 3);
  });
});
