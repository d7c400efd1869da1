import { javascriptClients } from "./javascript/index.ts";
import { libraryReader } from "./libraries/index.ts";
import { declaredClients } from "./libraries/interfaces.ts";
import { LIBRARIES } from "./libraries/table.ts";
import { phpRouteNames } from "./php-names.ts";
import { pythonRouteNames } from "./python-route-names.ts";
import type { ClientReader } from "./reader.ts";
import { railsHelpers } from "./ruby-names.ts";
import { templateRequests } from "./templates/index.ts";
import { testClients } from "./tests/index.ts";

export const CLIENT_READERS: readonly ClientReader[] = [
  javascriptClients,
  pythonRouteNames,
  libraryReader(LIBRARIES),
  railsHelpers,
  phpRouteNames,
  declaredClients,
  testClients,
  templateRequests,
];
