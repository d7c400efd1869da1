// The methods that Laravel calls on form requests, models and middleware because of their names.
import { isProduct } from "../../../base/file-role.ts";
import type { Site } from "../../../link/bind/index.ts";
import { studly } from "../../../link/bind/php/view-names.ts";
import { fieldValues, hierarchyOf } from "../../../link/flow/classes.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { listedTexts } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import {
  MIDDLEWARE_METHODS,
  middlewareIn,
  REGISTERS_MIDDLEWARE,
} from "../../http/frameworks/laravel/middleware.ts";
import { typesOf } from "../../reading/handlers.ts";
import { calling, classIn, extendsForeign } from "../../reading/php-classes.ts";
import type { Connection, WiringReader } from "../../wiring/types.ts";

const REQUEST_METHODS = (
  "prepareForValidation authorize rules messages attributes validationData withValidator after " +
  "passedValidation failedValidation failedAuthorization"
).split(" ");
const HAS_REQUESTS = { languages: ["php"], signs: ["FormRequest"] } as const;

/** An action that takes a form request has it checked before it runs. */
export const formRequests: WiringReader = {
  name: "laravel-requests",
  filters: [{ languages: ["php"], needs: HAS_REQUESTS, path: /Controller\.php$|(?:^|\/)Controllers\// }],
  read: (files, flow) => ({ connections: files.flatMap((file) => validationsIn(flow, file)) }),
};

function validationsIn(flow: Flow, file: IndexedFile): Connection[] {
  return flow.snapshot.declarations(file).flatMap(({ kind, line, exported }, owner) => {
    const action =
      kind === "method" && exported ? flow.functionAt(flow.valueOf({ file, declaration: owner })) : undefined;
    return (
      (action?.parameters ?? [])
        .map(({ type }) => ({ file, expr: type }))
        // The classes of other parameters need not be read.
        .filter((it) => /request/i.test(`${flow.nameAt(it)} ${flow.variableNameAt(it)}`))
        .flatMap((it) => typesOf(flow, it))
        .filter((type) => extendsForeign(flow, type, /:FormRequest$/))
        .flatMap((type) => calling(flow, { file, line, owner }, type, REQUEST_METHODS))
    );
  });
}

const MODEL =
  /^Illuminate\\(?:Database\\Eloquent(?:\\Relations)?:(?:Model|Pivot|MorphPivot)|Foundation\\Auth:User)$/;
const ACCESSOR = /^[gs]et[A-Z]\w*Attribute$/;

/** A model boots its traits, and runs its accessors when it is filled or serialised. */
export const modelHooks: WiringReader = {
  name: "laravel-models",
  filters: [
    {
      languages: ["php"],
      needs: {
        languages: ["php"],
        imports: ["Illuminate\\Database\\Eloquent", "Illuminate\\Foundation\\Auth"],
      },
      signs: ["Authenticatable"],
      imports: ["Illuminate\\Database\\Eloquent\\Casts"],
      path: /(?:^|\/)Models\//,
    },
  ],
  read(files, flow) {
    const models = files
      .flatMap((file) => classIn(flow, file) ?? [])
      .filter((it) => extendsForeign(flow, it, MODEL));
    return { connections: models.flatMap((model) => hooksOf(flow, model)) };
  },
};

function hooksOf(flow: Flow, model: Site): Connection[] {
  const nameOf = (site: Site) => flow.snapshot.declarationAt(site)?.name ?? "";
  const source = {
    file: model.file,
    line: flow.snapshot.declarationAt(model)?.line ?? 1,
    owner: model.declaration,
  };
  const traits = hierarchyOf(flow, model).filter((it) => flow.snapshot.declarationAt(it)?.kind === "trait");
  const boots = traits.flatMap((it) => [`boot${nameOf(it)}`, `initialize${nameOf(it)}`]);
  const appended = fieldValues(flow, model, "appends")
    .flatMap((it) => listedTexts(flow, it))
    .flatMap((it) => [`get${studly(it)}Attribute`, it.charAt(0) + studly(it).slice(1)]);
  const isAccessor = (member: Site) => {
    const returns = flow.functionAt(flow.valueOf(member))?.returns;
    return (
      ACCESSOR.test(nameOf(member)) ||
      (!!returns && flow.nameAt({ file: member.file, expr: returns }) === "Attribute")
    );
  };
  // These run only if they stand for a column.
  const others = [model, ...traits].flatMap((it) => flow.membersOf(it).filter(isAccessor)).map(nameOf);
  return [
    ...calling(flow, source, model, ["boot", "booting", "booted", "casts", ...boots, ...appended]),
    ...calling(
      flow,
      source,
      model,
      others.filter((it) => !appended.includes(it)),
      "attribute",
    ),
  ];
}

/** The kernel runs the middleware that it lists. Those of a route are its endpoint's. */
export const kernelMiddleware: WiringReader = {
  name: "laravel-middleware",
  filters: [
    {
      languages: ["php"],
      needs: { languages: ["php"], signs: ["Route"] },
      signs: REGISTERS_MIDDLEWARE,
      path: /(?:^|\/)Http\/Kernel\.php$/,
    },
  ],
  read(files, flow) {
    const listed = files.filter(({ path }) => isProduct(path)).flatMap((file) => middlewareIn(flow, file));
    return {
      connections: listed.flatMap(({ source, value }) =>
        typesOf(flow, value).flatMap((type) => calling(flow, source, type, MIDDLEWARE_METHODS)),
      ),
    };
  },
};
