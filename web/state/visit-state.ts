import { useState } from "preact/hooks";
import { useCell } from "./cell.ts";
import { route } from "./route.ts";

/** State that Back and Forward bring back. */
export function useVisitState<T>(name: string, initial: T): [T, (value: T) => void] {
  const { visit } = useCell(route);
  const [, setShown] = useState({});
  const set = (value: T) => {
    visit.set(name, value);
    setShown({});
  };
  return [visit.has(name) ? (visit.get(name) as T) : initial, set];
}
