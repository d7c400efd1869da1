import type { Mapper } from "../types.ts";
import { COLLECTION_MAPPERS } from "./collections.ts";
import { GO_MAPPERS } from "./go.ts";
import { JAVASCRIPT_MAPPERS } from "./javascript.ts";
import { JVM_DOTNET_MAPPERS } from "./jvm-dotnet.ts";
import { PHP_MAPPERS } from "./php.ts";
import { PYTHON_MAPPERS } from "./python.ts";
import { RUBY_MAPPERS } from "./ruby.ts";

export const MAPPERS: Mapper[] = [
  ...JAVASCRIPT_MAPPERS,
  ...PYTHON_MAPPERS,
  ...JVM_DOTNET_MAPPERS,
  ...RUBY_MAPPERS,
  ...PHP_MAPPERS,
  ...GO_MAPPERS,
  ...COLLECTION_MAPPERS,
];
