// Odd settings cost only their own routes, and what a bound cuts short is not proven.
import { expect, test } from "vitest";
import { inMemory } from "../support/workspace.ts";
import { mapOf } from "../system/http/support.ts";
import { EXPRESS, times } from "./shapes.ts";

async function routesIn(files): Promise<string[]> {
  const { endpoints } = await mapOf(await inMemory(files));
  return endpoints.map(({ path, basis }) => `${path} ${basis}`);
}

async function linksIn(files): Promise<string[]> {
  const server = `${EXPRESS}app.get("/v1/bills", target);\napp.post("/v1/bills", target);`;
  const { requests } = await mapOf(await inMemory({ "server.js": server, ...files }));
  return requests.flatMap(({ matches }) => matches.map(({ key, basis }) => `${key} ${basis}`));
}

test.each([
  ["application.properties", "routes[0].predicates[0]=Path=/a\nroutes[0].filters[0].args.backoff.factor=2"],
  ["application.properties", "discovery.locator.enabled.in=test"],
  ["application.properties", "zuul.routes.a.path=/a/**\nzuul.routes.a.stripPrefix.when=never"],
  ["proxy.conf.json", '{ "/a": { "target": "http://a", "pathRewrite": { "^/a": { "toString": 1 } } } }'],
  ["application.yml", "routes: &all\n  - predicates: *all\n    filters: [{ args: *all }]"],
  ["application.yml", "routes:\n  - predicates: [\n\t: }"],
  ["nginx.conf", '} } location { proxy_pass; location ~ ( { proxy_pass "'],
  [
    "Routes.kt",
    "fun a(r: RouteLocatorBuilder) = r.filters { a(r) }.uri(b)\nval c: D = e.filters { c }.uri(b)",
  ],
])("an odd %s leaves other links alone: %j", async (path, text) => {
  const links = await linksIn({ "page.js": 'fetch("/v1/bills");', [path]: text });
  expect(links).toEqual(["endpoint:GET /v1/bills proven"]);
});

test("settings of Spring that multiply each other leave a path unread", async () => {
  const routes = await routesIn({
    "src/main/resources/application.properties": `a=${`\${a}`.repeat(70)}`,
    "src/main/java/A.java": `@RestController class A { @GetMapping("/v1/\${a}") void list() {} }`,
  });
  expect(routes).toEqual([expect.stringMatching(/^\/v1\/(\{\})+ possible$/)]);
});

test("each of 300 nests of Spring gives its prefix to its own route", async () => {
  const nests = times(300, (index) => `"/n${index}".nest { GET("/p", ::show) }`);
  const routes = await routesIn({
    "A.kt": `import org.springframework.web.servlet.function.router
fun show() {}\n@Bean fun routes() = router {\n"/v1".nest {\n${nests}\n}\nGET("/last", ::show)\n}`,
  });
  const nested = Array.from({ length: 300 }, (_, index) => `/v1/n${index}/p proven`);
  expect(routes).toEqual([...nested, "/last proven"]);
});

test("a controller of NestJS keeps the paths of 12 modules around it", async () => {
  const list = `${'[{ path: "a", children: '.repeat(12)}[Bills]${" }]".repeat(12)}`;
  const routes = await routesIn({
    "app.ts": `@Controller("bills") class List { @Get() all() {} }
@Module({ controllers: [List] }) class Bills {}\nRouterModule.register(${list});`,
  });
  expect(routes).toEqual([`${"/a".repeat(12)}/bills proven`]);
});

test("a resource of Ktor that is its own parent is not proven", async () => {
  const routes = await routesIn({
    "A.kt": `import io.ktor.server.routing.*
@Resource("a") class Folder(val parent: Folder)\nfun Application.main() { routing { get<Folder> { } } }`,
  });
  expect(routes).toEqual([expect.stringMatching(/ possible$/)]);
});

test("a view set below more nested routers than are read is not proven", async () => {
  const nested = times(12, (index) => `r${index + 1} = NestedSimpleRouter(r${index}, "a", lookup="a")`);
  const routes = await routesIn({
    "urls.py": `from rest_framework_nested.routers import NestedSimpleRouter, SimpleRouter
class Bills:\n  def list(self): pass\nr0 = SimpleRouter()\n${nested}\nr12.register("bills", Bills)\nurlpatterns = r12.urls`,
  });
  expect(routes).toEqual([expect.stringMatching(/bills possible$/)]);
});

test("a request whose method lies beyond the wrappers that are read is not proven", async () => {
  const wrappers = times(8, (index) => `function send${index + 1}(options) { send${index}(options); }`);
  const links = await linksIn({
    "page.js": `function send0(options) { fetch("/v1/bills", options); }\n${wrappers}\nsend8({ method: "POST" });`,
  });
  expect(links).not.toContain("endpoint:GET /v1/bills proven");
  expect(links).not.toEqual([]);
});

test("a request whose method ends a very long chain is not taken for a GET", async () => {
  const links = await linksIn({
    "A.java": `import java.net.URI;\nimport java.net.http.HttpRequest;
class A { void send() { HttpRequest.newBuilder().uri(URI.create("http://localhost/v1/bills"))${'.header("a", "b")'.repeat(40)}.POST(body).build(); } }`,
  });
  expect(links).toEqual(["endpoint:GET /v1/bills possible", "endpoint:POST /v1/bills possible"]);
});

test("Ruby loops that multiply do not cost the routes after them", async () => {
  const loop = `[${times(100, (index) => `:p${index}`, ", ")}].each do |it|\n`;
  const routes = await routesIn({
    "config/routes.rb": `Rails.application.routes.draw do\n${loop.repeat(4)}end\nend\nend\nend\nget "last", to: "a#b"\nend`,
  });
  expect(routes).toEqual(["/last proven"]);
});
