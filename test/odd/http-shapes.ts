// Routes, requests and proxies in great numbers, and declarations of them that multiply or lead to each other.
import { DEEP, EXPRESS, FILES, filesOf, type Shapes, times } from "./shapes.ts";

const CONTROLLERS = 2_000;
/** Deeper than mounts are followed, and less deep than the parser can hold. */
const NESTING = 45;
const CHAIN = 300;
/** Each level uses the next one twice. */
const DOUBLINGS = 30;

const rails = (routes: string) => ({
  "config/routes.rb": `Rails.application.routes.draw do\nget "target", to: "a#target"\n${routes}\nend`,
});
const inBlocks = (opening: string, closing: string) =>
  `${opening}\n`.repeat(NESTING) + `${closing}\n`.repeat(NESTING);
const symbols = (count: number) => times(count, (index) => `:p${index}s`, ", ");

export const HTTP_SHAPES: Shapes = {
  "a router with many routes and many mounts": () => ({
    "server.js": `${EXPRESS}const inner = express.Router();
${times(CONTROLLERS, (index) => `inner.get("/p${index}", target);\napp.use("/m${index}", inner);`)}`,
  }),
  "routers that are all mounted on each other": () => ({
    "server.js": `${EXPRESS}${times(30, (index) => `const r${index} = express.Router();`)}
${times(900, (index) => `r${index % 30}.use("/m${index}", r${Math.floor(index / 30)});`)}
${times(CONTROLLERS, (index) => `r${index % 30}.get("/p${index}", target);`)}`,
  }),
  "requests that fit the end of every route": () => ({
    "server.js": EXPRESS + times(FILES, (index) => `app.get("/p${index}/items/:id", target);`),
    "client.js": times(FILES, (index) => `fetch(base + "/items/${index}");\nfetch("/" + a + "/b${index}");`),
  }),
  "many hooks of RTK Query": () => ({
    "api.js": `import { createApi } from "@reduxjs/toolkit/query/react";
export const target = createApi({ endpoints: (build) => ({
${times(FILES, (index) => `e${index}: build.query({ query: () => "/p${index}" }),`)}\n}) });`,
    "page.js": `import { target } from "./api.js";\n${times(FILES, (index) => `target.useE${index}Query();`)}`,
  }),
  "many routes in a Go function with a flag": () => ({
    "a.go": `package a\nimport "github.com/gin-gonic/gin"\nfunc target() { add(gin.New(), "/v1", true) }
func add(r *gin.Engine, base string, on bool) {\n${times(FILES, (index) => `r.GET(base + "/p${index}", target)`)}\n}`,
  }),
  "a Go group that is put below itself many times": () => ({
    "a.go": `package a\nimport "github.com/gin-gonic/gin"\nfunc target() {\ng := gin.New().Group("/")
${times(200, (index) => `g = g.Group("/g${index}")\ng.GET("/p", target)`)}\n}`,
  }),
  "many Flask routes that name each other": () => ({
    "app.py": `from flask import Blueprint, url_for\ntarget = Blueprint("a", __name__)
${times(FILES, (index) => `@target.route("/p${index}")\ndef v${index}(): pass\ndef u${index}(): url_for(".v${index}")`)}`,
  }),
  "Django patterns that are added one by one": () => ({
    "urls.py": `from django.urls import include, path\ndef target(request): pass\nurlpatterns = [path("a/", include("urls"))]
${times(CONTROLLERS, (index) => `urlpatterns += [path("p${index}/", target)]\nurlpatterns.append(path("q${index}/", target))`)}`,
  }),
  "Rails concerns that double": () =>
    rails(`concern(:c0) { resources :ends }
${times(DOUBLINGS, (index) => `concern :c${index + 1} do\nresources :as, :bs, concerns: :c${index}\nend`)}
concerns :c${DOUBLINGS}`),
  "Rails resources with many names inside each other": () =>
    rails(`${`resources ${symbols(300)} do\n`.repeat(3)}end\nend\nend`),
  "Rails loops inside each other": () =>
    rails(`${`[${symbols(1_000)}].each do |it|\n`.repeat(3)}end\nend\nend`),
  "a PHP controller with many actions": () => ({
    "routes/web.php": `<?php\n${times(DEEP, (index) => `Route::get("p${index}", [A::class, "target${index}"]);`)}`,
    "app/A.php": `<?php\nclass A {\n${times(DEEP, (index) => `public function target${index}() {}`)}\n}`,
  }),
  "many PHP route files that load each other": () =>
    filesOf(CONTROLLERS, (index) => [
      `routes/r${index}.php`,
      `<?php\nRoute::get("p${index}", "A@target");
Route::prefix("m")->group(base_path("routes/r${(index + 1) % CONTROLLERS}.php"));`,
    ]),
  "Ktor functions that double": () => ({
    "A.kt": `import io.ktor.server.routing.*\nfun Application.target() { routing { f0() } }
${times(DOUBLINGS, (index) => `fun Route.f${index}() {\nget("/p") {}\nroute("/a") { f${index + 1}() }\nroute("/b") { f${(index + 1) % DOUBLINGS}() }\n}`)}`,
  }),
  "axum routers that double": () => ({
    "src/main.rs": `use axum::{routing::get, Router};\nfn target() {}\nfn main() { axum::serve(l, f0()); }
${times(DOUBLINGS, (index) => `fn f${index}() -> Router { Router::new().route("/p", get(target)).nest("/a", f${index + 1}()).nest("/b", f${(index + 1) % DOUBLINGS}()) }`)}`,
  }),
  "many partial controllers and endpoint classes": () => ({
    "AController.cs": times(
      CONTROLLERS,
      (index) => `public partial class AController { [HttpGet("p${index}")] public void target${index}() {} }
public class E${index} : Endpoint { public void Configure() { Get("/e${index}"); } public void HandleAsync() {} }`,
    ),
  }),
  "many Spring services": () =>
    Object.assign(
      {},
      ...Array.from({ length: 500 }, (_, index) => ({
        [`s${index}/src/main/java/A.java`]: `package s${index};\n@RestController class A { @GetMapping("/p") void target() {} }`,
        [`s${index}/src/main/resources/application.properties`]: `server.servlet.context-path=/s${index}\n${times(50, (key) => `k${key}=v`)}`,
        [`s${index}/build.gradle`]: `dependencies { implementation "org.springframework.boot:spring-boot-starter-web" }`,
      })),
    ),
  "routes in deep blocks": () => ({
    "A.kt": `import io.ktor.server.routing.*\nfun Application.target() { routing {\n${inBlocks('route("/a") { get("/p") {}', "}")}\n} }`,
    "routes/web.php": `<?php\n${inBlocks('Route::prefix("a")->group(function () { Route::get("p", "A@b");', "});")}`,
    "a.go": `package a\nimport "github.com/go-chi/chi"\nfunc a(r chi.Router) {\n${inBlocks('r.Route("/a", func(r chi.Router) { r.Get("/p", a)', "})")}\n}`,
    "urls.py": `from django.urls import include, path\nurlpatterns = [${inBlocks('path("p", v), path("a/", include([', "]))")}]`,
    ...rails(inBlocks("resources :as do", "end")),
  }),
  "long chains of routes": () => ({
    "server.ts": `import { Hono } from "hono";\nfunction target() {}\nexport default new Hono()${times(CHAIN, (index) => `.get("/p${index}", target)`)};`,
    "src/main.rs": `use axum::{routing::get, Router};\nfn a() {}\nfn main() { axum::serve(l, Router::new()${times(CHAIN, (index) => `.route("/p${index}", get(a))`)}); }`,
  }),
  "many requests in tests": () => ({
    "a.test.js": `import request from "supertest";\n${times(FILES, (index) => `it("target", () => request(app).get("/p${index}"));`)}`,
    "server.js": EXPRESS + times(FILES, (index) => `app.get("/p${index}", target);`),
  }),
  "many requests through one client": () => ({
    "a.py": `import httpx\nclient = httpx.Client(base_url="http://api")\n${times(CONTROLLERS, (index) => `def target${index}(): client.get("/p${index}")`)}`,
    "A.cs": `using System.Net.Http;\nclass A { HttpClient client;\n${times(CONTROLLERS, (index) => `void B${index}() { client.GetAsync("/p${index}"); }`)}\n}`,
    "a.ts": `import axios from "axios";\nexport class A { client = axios.create({ baseURL: "/v1" });\n${times(CONTROLLERS, (index) => `b${index}(path) { return this.client.get("/p${index}/" + path); }`)}\n}`,
  }),
  "a proxy with a very long location": () => ({
    "server.js": `${EXPRESS}app.get("/a", target);\nfetch("/a/b");`,
    "nginx.conf": `server {\nlocation ${"/a".repeat(200_000)} { proxy_pass http://api; }\n${times(FILES, (index) => `location /l${index} { proxy_pass http://api; }`)}\n}`,
  }),
};
