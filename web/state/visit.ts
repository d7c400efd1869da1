const REMEMBERED_VISITS = 200;

/** What one entry of the browser's history remembers of its page, such as which lists were open. */
export type Visit = Map<string, unknown>;

const visits = new Map<string, Visit>();

export function currentVisit(): Visit {
  if (typeof history.state !== "string")
    history.replaceState(`${performance.timeOrigin} ${Math.random()}`, "");
  const visit = visits.get(history.state) ?? new Map();
  visits.delete(history.state);
  visits.set(history.state, visit);
  const [oldest = ""] = visits.keys();
  if (visits.size > REMEMBERED_VISITS) visits.delete(oldest);
  return visit;
}
