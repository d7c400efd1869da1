import { expect, test } from "vitest";
import { inMemory } from "../../support/workspace.ts";
import { mapOf } from "./support.ts";

test("a chain of 300 routes keeps the prefix at its start", async () => {
  const pages = Array.from({ length: 300 }, (_, at) => `/page${at}`);
  const links = pages.map((path) => `.route("${path}", web::get().to(show))`).join("\n");
  const workspace = await inMemory({
    "src/main.rs": `use actix_web::{web, App};\nfn show() {}\nfn app() { App::new().service(web::scope("/v1")${links}); }`,
  });
  const { endpoints } = await mapOf(workspace);
  expect(endpoints.map(({ path, basis }) => `${path} ${basis}`)).toEqual(
    pages.map((it) => `/v1${it} proven`),
  );
});
