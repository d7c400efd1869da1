import { messageOf, RepociteError } from "../../core/base/errors.ts";
import type { ServedOperation } from "../../core/operations/served.ts";

type Field = ServedOperation["schema"]["properties"][string];

const SWITCH = new Map([
  ["", true],
  ["true", true],
  ["false", false],
]);

/** A body is read as JSON whatever its type says, since `curl -d` says another. */
export function bodyArguments(body: string): object {
  if (body.trim() === "") return {};
  let value: unknown;
  try {
    value = JSON.parse(body);
  } catch (error) {
    throw new RepociteError("usage", `The body is not JSON: ${messageOf(error)}`);
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value;
  throw new RepociteError("usage", "The body must be a JSON object of arguments.");
}

/** Gives each parameter the type that the schema has for it. What does not fit stays text, for validation to name. */
export function queryArguments({ schema }: ServedOperation, parameters: URLSearchParams): object {
  const names = [...new Set(parameters.keys())];
  return Object.fromEntries(
    names.map((name) => [name, typed(name, parameters.getAll(name), schema.properties[name])]),
  );
}

function typed(name: string, values: string[], field: Field | undefined): unknown {
  const types = [field, ...(field?.anyOf ?? [])].map((form) =>
    typeof form === "object" ? form.type : undefined,
  );
  if (types.includes("array")) return values;
  const [value = ""] = values;
  if (values.length > 1) throw new RepociteError("usage", `${name} is given more than once.`);
  if (types.includes("boolean")) return SWITCH.get(value) ?? value;
  const isNumeric = types.includes("integer") || types.includes("number");
  return isNumeric && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value;
}
