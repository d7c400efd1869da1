import { JAVASCRIPT, languagesOfFamily } from "../../../../base/languages.ts";
import { alike, IN_CHAIN, METHOD_FIRST, verbs } from "../libraries/library.ts";
import type { TestClient } from "./test-client.ts";

const JVM = languagesOfFamily("jvm");
const GET = { url: 0, method: "GET" };
const POST = { url: 0, method: "POST" };
const PYTHON_CALLS = {
  ...verbs(),
  ...verbs((method) => `${method.toLowerCase()}_json`),
  ...alike("request stream generic", METHOD_FIRST),
  open: GET,
};
/** `self.client`, `admin_client`, `app.test_client()`, `TestClient(app)` and the like. A fixture is spelt as a call. */
const PYTHON_CLIENT =
  /(^|\.)_?((test|api|a?sync|http|app|web|admin|(super)?user|auth[a-z]*|anon[a-z]*|logged_in|flask)?_?client|test_?app)(\(\))?(\.__a?enter__\(\))?$/i;

/** Where two rows take a call, the first counts. */
export const TEST_CLIENTS: readonly TestClient[] = [
  {
    name: "laravel",
    languages: ["php"],
    calls: {
      ...verbs(),
      ...verbs((method) => `${method.toLowerCase()}Json`),
      ...alike("json call", METHOD_FIRST),
    },
    // The test case through any of its chained helpers, or Pest's functions.
    after: /^(this|(test|actingAs|be|from|(with|following|as)[A-Z]\w*)\(\))(\.\w+\(\))*$|^$/,
    addsSlash: true,
  },
  {
    name: "symfony",
    languages: ["php"],
    calls: alike("request jsonRequest xmlHttpRequest", METHOD_FIRST),
    after: /(client|browser)\w{0,40}(\(\))?$|(^|\.)(Kernel|HttpKernel)Browser$/i,
  },
  {
    name: "rack-test",
    languages: ["ruby"],
    calls: verbs(),
    after: /^$|^(this|browser|open_session\(\))$|(^|\.)driver(\(\))?$/,
  },
  {
    name: "capybara",
    languages: ["ruby"],
    calls: { visit: GET },
    after: /^$|^(page|session)(\(\))?$/,
    followsRedirects: true,
  },
  {
    name: "starlette",
    languages: ["python"],
    calls: PYTHON_CALLS,
    after: PYTHON_CLIENT,
    signs: "TestClient",
    followsRedirects: true,
  },
  {
    name: "test-client",
    languages: ["python"],
    calls: PYTHON_CALLS,
    after: PYTHON_CLIENT,
    mayBeAfter: /client\w{0,40}(\(\))?$|^(this\.)?(app|c|ac)(\(\))?$/i,
  },
  // Django's assertion also fetches the page that it expects.
  {
    name: "test-client",
    languages: ["python"],
    calls: { assertRedirects: { url: 1, method: "GET" } },
    after: /^(this)?$/,
  },
  {
    name: "playwright",
    languages: JAVASCRIPT,
    calls: { ...verbs(), fetch: GET },
    after: /(^|\.)request$|(^|\.)request\.newContext\(\)$|^APIRequestContext$/,
    signs: "test APIRequestContext",
    followsRedirects: true,
    isRemote: true,
  },
  {
    name: "cypress",
    languages: JAVASCRIPT,
    calls: { request: GET },
    after: /^cy$/,
    followsRedirects: true,
    isRemote: true,
  },
  {
    name: "supertest",
    languages: JAVASCRIPT,
    calls: { ...verbs(), del: { url: 0, method: "DELETE" } },
    after:
      /(^|\.)(request|supertest|agent|execute)(\(\))?(\.(host|auth|set|use)\(\))*$|^(Super(Agent)?Test|TestAgent)$/,
  },
  { name: "hono", languages: JAVASCRIPT, calls: { request: GET }, after: /(app|router?|api|Hono\(\))$/i },
  {
    name: "inject",
    languages: JAVASCRIPT,
    calls: { inject: GET },
    after: /(app|server|fastify|instance)(\(\))?$/i,
  },
  {
    name: "inject",
    languages: JAVASCRIPT,
    calls: verbs(),
    after: /(app|server|fastify|instance)(\(\))?\.inject\(\)$/i,
  },
  {
    name: "MockMvc",
    languages: JVM,
    calls: { ...verbs(), multipart: POST, request: METHOD_FIRST },
    after: /^$|^(MockMvcRequestBuilders|RestDocumentationRequestBuilders)$|mvc(Tester)?$/i,
    signs: "MockMvc mockMvc mvc MockMvcRequestBuilders MockMvcTester",
  },
  {
    name: "WebTestClient",
    languages: JVM,
    calls: { uri: { url: 0, method: IN_CHAIN } },
    after: /\.(get|post|put|patch|delete|head|options|method)\(\)$/,
    signs: "WebTestClient webTestClient RestTestClient MockMvcTester",
  },
  {
    name: "RestAssured",
    languages: JVM,
    calls: { ...verbs(), request: METHOD_FIRST },
    after: /^$|^RestAssured$|(^|\.)(given|when|with)\(\)(\.(?!then|extract|jsonPath)\w+\(\)){0,24}$/,
    signs: "RestAssured restassured given When",
    bases: "basePath setBasePath TestHTTPEndpoint",
    followsRedirects: true,
  },
  {
    name: "TestRestTemplate",
    languages: JVM,
    calls: {
      ...verbs((method) => `${method.toLowerCase()}ForObject`),
      ...verbs((method) => `${method.toLowerCase()}ForEntity`),
      put: { url: 0, method: "PUT" },
      delete: { url: 0, method: "DELETE" },
      exchange: { url: 0, method: 1 },
    },
    after: /(template|rest)(\.withBasicAuth\(\))?$/i,
    signs: "TestRestTemplate",
    followsRedirects: true,
  },
  {
    name: "ktor",
    languages: ["kotlin"],
    calls: verbs(),
    after: /client(\(\))?$/i,
    signs: "testApplication",
    followsRedirects: true,
  },
  {
    name: "httptest",
    languages: ["go"],
    calls: { NewRequest: METHOD_FIRST, NewRequestWithContext: { method: 1, url: 2 } },
    after: /^httptest$/,
  },
  {
    name: "WebApplicationFactory",
    languages: ["csharp"],
    calls: {
      ...verbs((method) => `${method}Async`),
      ...verbs((method) => `${method}AsJsonAsync`),
      ...verbs((method) => `${method}FromJsonAsync`),
      ...alike("GetStringAsync GetStreamAsync GetByteArrayAsync", GET),
    },
    after: /client\w{0,40}(\(\))?$/i,
    addsSlash: true,
    followsRedirects: true,
  },
];
