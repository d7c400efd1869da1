import { expect, test } from "vitest";
import { shapeOf } from "../../../core/system/http/paths.ts";

const shape = (segment: string) => shapeOf(`/files/${segment}`).join("/");

test("every spelling of one parameter has one shape", () => {
  const spellings = String.raw`:id :id? {id} {id?} {id:int} {id:[0-9]+} {id:[^/]+} {id:\d{4}/\d{2}} <id> <int:id> [id]`;
  expect(spellings.split(" ").filter((it) => shape(it) !== "files/{}")).toEqual([]);
});

test("every spelling of the rest of a path has one shape", () => {
  const spellings =
    "* *rest + {*rest} {**rest} {rest...} {...} {rest:.*} {rest:.+} {rest:path} {rest}* <rest..> <path:rest> [...rest] [[...rest]] :rest* :rest(.*) :rest(.*)* :rest{.+} (.*)";
  expect(spellings.split(" ").filter((it) => shape(it) !== "files/**")).toEqual([]);
});

test("a literal with such marks in it stays literal", () => {
  const literals = ["c++", "a..b", "v1:batch", "$metadata"];
  expect(literals.map(shape)).toEqual(literals.map((it) => `files/${it}`));
});
