import { libraryReader } from "./libraries/index.ts";
import { LIBRARIES } from "./libraries/table.ts";
import { pythonRouteNames } from "./python-route-names.ts";
import type { ClientReader } from "./reader.ts";
import { libraryCalls } from "./requests.ts";

export const CLIENT_READERS: readonly ClientReader[] = [
  libraryCalls,
  pythonRouteNames,
  libraryReader(LIBRARIES),
];
