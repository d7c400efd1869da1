import { testOddInput } from "./properties.ts";

testOddInput(1, 1);
