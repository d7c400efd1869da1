// The calls, directives and middleware that check an ability.
import type { Origin } from "../../../link/bind/index.ts";
import { studly } from "../../../link/bind/php/view-names.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { HOLE, listedTexts, textsOf } from "../../../link/flow/strings.ts";
import { classesOf, classNamed } from "../../http/frameworks/php/classes.ts";
import { orElse } from "../../http/names.ts";
import { methodOf, typesOf } from "../../reading/handlers.ts";
import type { Connection, WiringReader } from "../../wiring/types.ts";
import { POLICY_FILE, Policies, type Subject } from "./policies.ts";

const CHECKS =
  "authorize authorizeForUser can cannot cant canAny Authorize _can _cannot _canany _elsecan _elsecannot _elsecanany".split(
    " ",
  );
/** These check an ability only when they are called on the gate. */
const ON_GATE = /^(?:allows|denies|check|any|none|inspect)$/;
/** The ability that `authorizeResource` checks for each action. */
const RESOURCE = Object.entries({
  index: "viewAny",
  show: "view",
  create: "create",
  store: "create",
  edit: "update",
  update: "update",
  destroy: "delete",
});

const DEFINES = { languages: ["php"], signs: ["Gate"], path: POLICY_FILE } as const;

export const authorization: WiringReader = {
  name: "laravel-policies",
  filters: [
    DEFINES,
    {
      languages: ["php", "blade"],
      needs: DEFINES,
      signs: [...CHECKS, "authorizeResource", "middleware"],
      path: /AuthServiceProvider\.php$/,
    },
  ],

  read(files, flow) {
    const policies = new Policies(flow, files);
    return {
      connections: files
        .flatMap((file) => flow.code(file).calls)
        .flatMap((call) => checksOf(flow, policies, call)),
    };
  },
};

function checksOf(flow: Flow, policies: Policies, call: Call): Connection[] {
  const { name, receiver, positional } = call;
  if (/^[mM]iddleware$/.test(name))
    return positional.flatMap((it) => flow.items(it)).flatMap((it) => inMiddleware(flow, policies, call, it));
  if (name === "authorizeResource") return ofResource(flow, policies, call);
  const isOnGate = () => receiver && /gate$|^forUser$/i.test(flow.calledNameAt(receiver));
  if (!CHECKS.includes(name) && !(ON_GATE.test(name) && isOnGate())) return [];
  const [abilities, given] = positional.slice(name === "authorizeForUser" ? 1 : 0);
  const subject = given && subjectOf(flow, flow.listAt(given)?.[0] ?? given);
  // A policy with `__call` answers for an ability that is not known, too.
  return orElse(listedTexts(flow, abilities), [HOLE]).flatMap((ability) =>
    policies.check(call, ability, subject),
  );
}

/** A string is a class, or the name of a route's parameter. */
function subjectOf(flow: Flow, value: Origin): Subject {
  const text = flow.literalAt(value);
  if (text !== undefined) return namedSubject(flow, value, text);
  return { types: typesOf(flow, value), name: flow.variableNameAt(value).replace("$", "") };
}

function namedSubject(flow: Flow, { file }: Origin, text: string): Subject {
  const type = text.includes("\\") ? classNamed(flow, file, text) : undefined;
  return { types: type ? [type] : [], name: studly(text) };
}

/** `can:update,post` or `"can:create," . Post::class`. */
function inMiddleware(flow: Flow, policies: Policies, call: Call, value: Origin): Connection[] {
  return textsOf(flow, value).flatMap((text) => {
    if (!text.startsWith("can:")) return [];
    const [ability = "", name] = text.slice("can:".length).split(",");
    if (name !== HOLE)
      return policies.check(call, ability, name ? namedSubject(flow, value, name) : undefined);
    const [expr = 0] = flow.code(value.file).facts.holes.get(value.expr) ?? [];
    return policies.check(call, ability, subjectOf(flow, { file: value.file, expr }));
  });
}

function ofResource(flow: Flow, policies: Policies, { receiver, positional }: Call): Connection[] {
  const [controller] = receiver ? typesOf(flow, receiver) : [];
  const subject = { types: classesOf(flow, positional[0]), name: "" };
  return RESOURCE.flatMap(([action, ability]) => {
    const method = controller && methodOf(flow, controller, action);
    const line = method && flow.snapshot.declarationAt(method)?.line;
    return method && line
      ? policies.check({ file: method.file, line, owner: method.declaration }, ability, subject)
      : [];
  });
}
