import { expect, test } from "vitest";
import { tagsOf } from "../../core/system/templates/text/tags.ts";

test.each([
  [
    "jinja",
    `{# {% include "a" %} #}{%- include "b" -%}\n{% raw %}{{ c }}{% endraw %}{{ open\n{{ f({"k": {"l": "}}"}}) }}`,
    ['1 include "b"', "2 raw ", "2 endraw ", '3  f({"k": {"l": "}}"}})'],
  ],
  ["twig", "{# never closed\n{%~ embed 'a' ~%}", ["2 embed 'a'"]],
  ["go", '{{/* {{ .A }} */}}{{- template "b" . -}}\n{{ .C | d }}', ['1 template "b" .', "2  .C | d"]],
  [
    "thymeleaf",
    `<!-- <a th:text="a"> --><!--/*/ <b th:if="b"> /*/-->\n<i data-th-each='c : d'>[[#{e}]]`,
    ["1 th:if b", "2 th:each c : d", "2  #{e}"],
  ],
])("the tags of %s are found outside comments, raw blocks and unclosed tags", (syntax, text, expected) => {
  expect(tagsOf(text, syntax).map(({ line, name, code }) => `${line} ${name} ${code}`)).toEqual(expected);
});
