import { type Place, type RefSite, type Refs, SITE_ROLES, type UnboundMention } from "../../api/refs.ts";
import { groupBy } from "../../base/groups.ts";
import { citation, formatCount, printableName } from "../../base/printable.ts";
import type { View } from "../operation.ts";
import { unsearchedNotes } from "./unsearched.ts";

export const MENTION_WORDS: Record<UnboundMention["in"], string> = {
  code: "in code",
  template: "in templates",
  string: "in strings",
  config: "in config",
  comment: "in comments",
  document: "in documents",
};

export function renderRefs(refs: Refs, view: View): string {
  const { matches, sites, mentions, elsewhere, omitted } = refs;
  const name = printableName(refs.name);
  const out: string[] = [];
  const note = (text: string) => out.push(view.paint("faint", text));
  const section = <P extends Place & { text?: string }>(
    title: string,
    places: readonly P[],
    write?: (place: P) => string,
  ) => {
    const isDoubtful = /^(?:possible|unbound)/.test(title);
    out.push(view.paint(isDoubtful ? "alert" : "heading", title));
    const rows =
      places[0]?.text === undefined ? placeRows(places, view, write) : quotedRows(places, view, write);
    for (const row of rows) out.push(` ${row}`);
  };

  if (sites.length + mentions.length + elsewhere.length === 0) {
    const suggestion = refs.nearest === undefined ? "" : ` Did you mean ${printableName(refs.nearest)}?`;
    note(`No indexed file has the word ${name}.${suggestion}`);
  }

  const rank = ({ basis, role }: RefSite) =>
    (basis === "proven" ? 0 : SITE_ROLES.length) + SITE_ROLES.indexOf(role);
  const titleOf = ({ basis, role, alias }: RefSite) =>
    `${basis === "possible" ? "possible " : ""}${role}${alias ? ` as ${printableName(alias)}` : ""}`;
  for (const [title, group] of groupBy(
    sites.toSorted((a, b) => rank(a) - rank(b)),
    titleOf,
  )) {
    const choice = out.length === 0 && matches.length > 1 ? ` (1 of ${matches.length})` : "";
    section(title + choice, group, ({ line, column }) => `${line}:${column}`);
  }
  for (const [context, group] of groupBy(mentions, (mention) => mention.in)) {
    section(`unbound, ${MENTION_WORDS[context]}`, group);
  }
  // A namesake that stays in its own file needs no heading of its own.
  const shared = new Set(
    elsewhere.flatMap(({ key, path }) => (key && !key.includes(`:${path}#`) ? key : [])),
  );
  for (const [key = "", group] of groupBy(
    elsewhere.filter(({ key = "" }) => shared.has(key)),
    ({ key }) => key,
  )) {
    section(`other ${printableName(key.replace(/^\w+:/, ""))}`, group);
  }
  const rest = elsewhere.filter(({ key = "" }) => !shared.has(key));
  if (rest.length > 0) section(shared.size > 0 ? "others" : "other", rest);

  if (omitted > 0) note(`Cut short: ${formatCount(omitted)} more. Raise the limit.`);
  for (const text of unsearchedNotes(refs.unsearched)) note(text);
  return `${out.join("\n")}\n`;
}

function quotedRows<P extends Place & { text?: string }>(
  places: readonly P[],
  view: View,
  write: (place: P) => string = ({ line }) => `${line}`,
): string[] {
  return places.map((place, at) => {
    const path = places[at - 1]?.path === place.path ? " " : citation(view.from, place.path);
    return `${view.paint("citation", `${path}:${write(place)}`)} ${printableName(place.text ?? "")}`;
  });
}

/** A row for each file, as `path:3,8`. */
export function placeRows<P extends Place>(
  places: readonly P[],
  view: View,
  write: (place: P) => string = ({ line }) => `${line}`,
): string[] {
  return Array.from(
    groupBy(places, ({ path }) => path),
    ([path, inFile]) =>
      view.paint("citation", `${citation(view.from, path)}:${[...new Set(inFile.map(write))].join(",")}`),
  );
}
