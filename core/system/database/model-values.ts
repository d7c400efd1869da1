import type { Origin, Site } from "../../link/bind/index.ts";
import { assignedToSelf } from "../../link/flow/classes.ts";
import { type Derivation, derivationsOf } from "../../link/flow/derivations.ts";
import type { Call } from "../../link/flow/file-flow.ts";
import { calleeText } from "./mappers.ts";
import type { Models } from "./models.ts";
import type { Mapper, Model } from "./types.ts";

/** What a value is to a model: its class, a query or handle for its rows, or one row. */
export interface ModelValue {
  model: Model;
  form: "class" | "query" | "row";
  basis: "proven" | "possible";
}

/** This ends cycles, and bounds the work for one call. */
const MAX_STEPS = 120;
const GIVES_ROW = /^(?:a?get|find(?:_?by|_?one|$)|first|last|take|one|a?create|new|build|scalar$)/i;
/** These leave a value what it was. */
const NEUTRAL = /^(?:then|exec|lean|populate|orFail|unwrap|get|orElse\w*)$/;

/** Says which model of a mapper a value stands for. Value flow gives each step back, and the mapper's rules its meaning. */
export function modelValueOf(
  models: Models,
  mapper: Mapper,
  start: Origin | undefined,
): ModelValue | undefined {
  const { flow } = models;
  let steps = 0;

  function read(value: Origin | undefined): ModelValue | undefined {
    if (!value || ++steps > MAX_STEPS) return undefined;
    return modelAt(value) ?? byMapperRules(value);
  }

  function modelAt(value: Origin): ModelValue | undefined {
    const [model] = models.atExpression(mapper, value);
    return model && { model, form: "query", basis: "proven" };
  }

  function byMapperRules(value: Origin): ModelValue | undefined {
    const member = flow.memberAt(value);
    if (member) return ofMember(value, member);
    const call = flow.callAt(value);
    if (call) return ofCall(call);
    const [held] = flow.typeArgumentsAt(value);
    const isRepository = held && mapper.repositories?.test(flow.calledNameAt(value));
    return (isRepository ? withForm(read(held), "query") : undefined) ?? derived(value);
  }

  function derived(value: Origin): ModelValue | undefined {
    return firstOf(derivationsOf(flow, value), (step: Derivation) => {
      if (step.as === "result") return modelAt(step.of);
      const source = "expr" in step.of ? read(step.of) : ofDeclaration(step.of);
      // A value of a model's class is a row, but a value of its repository's type is still the repository.
      const isRow = step.as === "element" || (step.as === "instance" && source?.form === "class");
      return isRow ? withForm(source, "row") : source;
    });
  }

  function ofDeclaration(site: Site): ModelValue | undefined {
    const model = models.atDeclaration(mapper, site);
    if (model) return { model, form: mapper.classes ? "class" : "query", basis: "proven" };
    const inherited = mapper.repositories && firstOf(flow.writtenBasesOf(site), read);
    return inherited?.form === "query" ? inherited : read(flow.valueOf(site));
  }

  function ofMember(value: Origin, member: { holder: Origin; name: string }): ModelValue | undefined {
    const model = mapper.member && models.asMember(mapper, member.name, value.file);
    if (model && mapper.member) return { model, form: "query", basis: mapper.member.basis };
    const assigned = firstOf(assignedToSelf(flow, member), read);
    if (assigned) return assigned;
    const holder = read(member.holder);
    if (!holder) return derived(value);
    if (holder.form !== "row") return withForm(holder, "query");
    // Any other member of a row is a column, or a row of another table.
    return NEUTRAL.test(member.name) || mapper.writes?.test(member.name) ? holder : undefined;
  }

  function ofCall(call: Call): ModelValue | undefined {
    const text = calleeText(flow, call);
    const isGiven = Object.values(mapper.takes ?? {}).some((pattern) => pattern.test(text));
    const given = isGiven && !/join$/i.test(text) ? read(call.positional[0]) : undefined;
    const source = withForm(given, "query") ?? read(call.callee);
    if (!source) return derived(call);
    return source.form === "class" || GIVES_ROW.test(flow.calledNameAt(call))
      ? withForm(source, "row")
      : source;
  }

  return read(start);
}

function firstOf<T>(items: Iterable<T>, read: (item: T) => ModelValue | undefined): ModelValue | undefined {
  for (const item of items) {
    const value = read(item);
    if (value) return value;
  }
  return undefined;
}

function withForm(value: ModelValue | undefined, form: ModelValue["form"]): ModelValue | undefined {
  return value && { ...value, form };
}
