import { javascriptClients } from "./javascript/index.ts";
import { libraryReader } from "./libraries/index.ts";
import { LIBRARIES } from "./libraries/table.ts";
import { pythonRouteNames } from "./python-route-names.ts";
import type { ClientReader } from "./reader.ts";

export const CLIENT_READERS: readonly ClientReader[] = [
  javascriptClients,
  pythonRouteNames,
  libraryReader(LIBRARIES),
];
