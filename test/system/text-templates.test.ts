import { expect, test } from "vitest";
import { tagsOf } from "../../core/system/templates/text/tags.ts";
import { inMemory, lines } from "../support/workspace.ts";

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

test("refs lists a template's uses as sites, at the very word and under a getter's short name", async () => {
  const workspace = await inMemory({
    "Book.php": lines(
      "<?php class Book { public function getTitle() {}",
      "function show(Book $book) { return $this->render('show.twig', ['book' => $book]); } }",
    ),
    "show.twig": lines(
      '<a title="{{ book.title }}">',
      '<b class="getTitle">{{ book.getTitle() }}',
      "getTitle",
    ),
  });
  const { sites, mentions } = await workspace.refs("getTitle");
  expect(sites.filter(({ path }) => path === "show.twig")).toMatchObject([
    { line: 1, column: 19, alias: "title", role: "call", basis: "proven" },
    { line: 2, column: 29, role: "call", basis: "proven" },
  ]);
  expect(mentions.map(({ line }) => line)).toEqual([2, 3]);
});
