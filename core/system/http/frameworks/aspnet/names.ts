// The names by which a view asks for an action or a page. ASP.NET ignores their case.

import { normalize } from "../../../../base/paths.ts";
import { joinPath } from "../../paths.ts";

/** Without a controller, it is the name that the actions of all controllers share. */
export const actionName = (area: string, controller: string, action: string) =>
  `${area}/${controller}#${action}`.toLowerCase();

export const pageName = (area: string, page: string, handler: string) =>
  `${area}:${normalize(joinPath(page))}#${handler}`.toLowerCase();
