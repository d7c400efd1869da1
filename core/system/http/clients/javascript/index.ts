import { roleOf } from "../../../../base/file-role.ts";
import { JAVASCRIPT } from "../../../../base/languages.ts";
import { cached } from "../../../../base/remember.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { tracerOf } from "../../../../link/flow/trace/tracer.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { FileFilter } from "../../../reading/likely-files.ts";
import { words } from "../../names.ts";
import { type ClientContext, defineClient } from "../reader.ts";
import { type Request, throughWrappers } from "../wrappers.ts";
import { Bases } from "./bases.ts";
import { axiosOperations, generatedCall } from "./generated.ts";
import { HONO_CALLS, honoRequests } from "./hono.ts";
import { browserCall, libraryCall, METHOD_NAMES } from "./libraries.ts";
import { RTK_CALLS, rtkRequests } from "./rtk-query.ts";
import { LIBRARIES, MODULES } from "./table.ts";

const SERVER_MODULE = /^(@nestjs\/|node:|(express|fastify|koa|fs|https?|net|stream|crypto)$)/;
/** A script or a command does call its own project's server. */
const TOOL_FOLDER = /(^|\/)(scripts?|bin|cli|tools|examples?)\//;

const languages = JAVASCRIPT;
const methods = [...METHOD_NAMES];
const signs = LIBRARIES.flatMap((it) => it.signs);

const filters: FileFilter[] = [
  { languages, signs, imports: MODULES, calls: [...methods, ...signs] },
  { languages, signs: words("api $api useApi useHttp http $http apiClient httpClient"), calls: methods },
  {
    languages,
    signs: [...HONO_CALLS, ...RTK_CALLS, ...words("XMLHttpRequest sendBeacon __request DUMMY_BASE_URL")],
  },
  { languages, words: words("openapi swagger"), path: /\.gen\.ts$/, calls: methods },
];

export const javascriptClients = defineClient({ name: "javascript", filters, inFile, read });

/** Requests by how they were found, the surest first. */
type Found = Record<"described" | "followed" | "guessed", Request[]>;

const placeOf = ({ file, line }: Request) => `${file}:${line}`;
const basesByFlow = new WeakMap<Flow, Bases>();

function inFile(flow: Flow, file: IndexedFile): Found {
  const tracer = tracerOf(flow);
  const bases = cached(basesByFlow, flow, () => new Bases(tracer));
  const described = axiosOperations(tracer, file);
  const followed: Request[] = [];
  const guessed: Request[] = [];
  for (const call of flow.code(file).calls) {
    const typed = [...honoRequests(tracer, bases, call), ...rtkRequests(tracer, bases, call)];
    const operation = generatedCall(tracer, call);
    const clientCall = operation ?? libraryCall(tracer, bases, call) ?? browserCall(tracer, call);
    const list = operation ? described : clientCall?.isUncertain ? guessed : followed;
    for (const request of clientCall ? throughWrappers(flow, clientCall, [call]) : []) list.push(request);
    for (const request of typed) described.push(request);
  }
  return { described, followed, guessed };
}

function read(
  files: readonly IndexedFile[],
  foundIn: (file: IndexedFile) => Found,
  { flow, endpoints }: ClientContext,
): Request[] {
  const found = files.map(foundIn);
  const all = (way: keyof Found) => found.flatMap((it) => it[way]);
  const [described, followed, guessed] = [all("described"), all("followed"), all("guessed")];
  // A line may be reached in several ways, of which the surest counts. One that registers a route is no guess.
  const taken = new Set(described.map(placeOf));
  const known = [...described, ...followed.filter((it) => !taken.has(placeOf(it)))];
  for (const place of [...followed, ...endpoints]) taken.add(`${place.file}:${place.line}`);
  return [...known, ...guessed.filter((it) => !taken.has(placeOf(it)))].map((it) =>
    isServerModule(flow, it.file) ? { ...it, inServer: true } : it,
  );
}

function isServerModule(flow: Flow, path: string): boolean {
  const file = flow.snapshot.fileAt(path);
  if (!file || roleOf(path) === "test" || TOOL_FOLDER.test(path)) return false;
  return flow.binder.module(file).imports.some(({ specifier }) => SERVER_MODULE.test(specifier));
}
