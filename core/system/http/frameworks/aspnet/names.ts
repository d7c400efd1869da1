// The names by which a view asks for an action or a page. ASP.NET ignores their case.

import { normalize } from "../../../../base/paths.ts";
import { joinPath } from "../../paths.ts";

/** Stands for an area or a controller that a view does not tell. */
export const UNTOLD = "*";

export const actionName = (area: string, controller: string, action: string) =>
  `${area}/${controller}#${action}`.toLowerCase();

export const pageName = (area: string, page: string, handler: string) =>
  `${area}:${normalize(joinPath(page))}#${handler}`.toLowerCase();
