import { type Expr, TOP_LEVEL } from "../../extract/code.ts";
import { partInC } from "./c/members.ts";
import { callResult, expectedArgument, parameterValue } from "./calls.ts";
import { elementOf, itemOf, iterationOf, keyOf } from "./collections.ts";
import { dereference, evaluate, resolve, typesNamed } from "./evaluate.ts";
import { importedModule } from "./exports.ts";
import { fixtureNamed } from "./fixtures.ts";
import { instancesOf } from "./instances.ts";
import { memberOf } from "./members.ts";
import type { Lazy, Unit, Values } from "./model.ts";
import { enclosingMember, freeName } from "./names.ts";
import { withPassed } from "./passed-arguments.ts";
import { inPhp } from "./php/meaning.ts";
import { receiverMember } from "./receivers.ts";
import { inRuby } from "./ruby/meaning.ts";
import { viewMember } from "./ruby/views.ts";
import { rustType } from "./rust/standard-library.ts";
import { partInRust } from "./rust/traits.ts";
import { selectedCallees } from "./typed-calls.ts";
import { instance, merge, NONE } from "./values.ts";

/** What each kind of compound expression means. */
export function meaningOf(unit: Unit, expr: Expr): Values {
  const values = meaningInLanguage(unit, expr);
  if (unit.family === "c" && values.length === 0) return partInC(unit, expr);
  if (unit.family === "rust" && values.length === 0) return partInRust(unit, expr);
  if (unit.family === "ruby") return inRuby(unit, expr, values);
  return unit.family === "php" ? inPhp(unit, expr, values) : values;
}

function meaningInLanguage(unit: Unit, expr: Expr): Values {
  const expression = unit.at(expr);
  const lazy = (of: Expr): Lazy => unit.world.memo.lazy(() => evaluate(unit, of));
  switch (expression.kind) {
    case "free": {
      const implied = receiverMember(unit, expr, expression.name);
      return implied.length > 0
        ? implied
        : freeName(unit, expression.name, expression.index, unit.namesType(expr));
    }
    case "bound": {
      const implied = expression.index === TOP_LEVEL ? NONE : receiverMember(unit, expr, expression.name);
      if (implied.length > 0) return implied;
      const members =
        expression.index === TOP_LEVEL
          ? NONE
          : enclosingMember(unit, expression.name, expression.index, unit.namesType(expr));
      return members.length > 0 ? members : resolve(unit, expression.of);
    }
    case "fixture":
      return fixtureNamed(unit, expression.name, expression.index);
    case "import":
      return importedModule(unit, expression.index);
    case "member": {
      const given = unit.family === "ruby" ? viewMember(unit, expression.of, expression.name) : NONE;
      return given.length > 0 ? given : memberOf(unit, resolve(unit, expression.of), expression.name);
    }
    case "call":
    case "new": {
      const call = { unit, expr, items: expression.items, constructs: expression.kind === "new" };
      return callResult(call, dereference(selectedCallees(call, expression.of)));
    }
    case "argument":
      return expectedArgument(unit, expression.of, expression.position);
    case "parameter":
      return parameterValue(unit, expression.index, expression.position);
    case "either":
      return merge(expression.items, (item) => resolve(unit, item));
    case "entry":
      return resolve(unit, expression.of);
    case "object":
      return [{ kind: "object", unit, expr, pending: NONE }];
    case "list":
      return [{ kind: "list", items: expression.items.map(lazy), origin: { file: unit.file, expr } }];
    case "collection":
      return [{ kind: "collection", element: lazy(expression.of), key: expression.items.map(lazy)[0] }];
    case "element":
      return partOf(unit, expression.of, elementOf);
    case "key":
      return partOf(unit, expression.of, keyOf);
    case "iteration":
      return partOf(unit, expression.of, (whole) => iterationOf(unit, whole));
    case "item":
      return partOf(unit, expression.of, (whole) => itemOf(whole, expression.position));
    case "instance":
      return instancesOf(
        resolve(unit, expression.of),
        expression.items.map(lazy),
        unit.family === "rust" ? rustType : undefined,
      );
    case "self": {
      const types = typesNamed(unit, expression.of);
      // A category may be of a class from outside the workspace.
      if (types.length === 0 && unit.file.language === "objc")
        return instancesOf(evaluate(unit, expression.of), NONE);
      return types.map((type) => ({ ...instance(type), isSelf: true }));
    }
    case "super":
      return typesNamed(unit, expression.of).map((entity) => ({ kind: "super", entity }));
    case "typeParameter":
      return [{ kind: "typeParameter", name: expression.name, constraint: lazy(expression.of) }];
    default:
      return NONE;
  }
}

function partOf(unit: Unit, of: Expr, take: (whole: Values) => Values): Values {
  const whole = withPassed(unit, evaluate(unit, of));
  const parts = take(whole);
  if (parts.length > 0 || !unit.dialect.externalsAreClosed) return parts;
  return whole.filter(({ kind }) => kind === "external");
}
