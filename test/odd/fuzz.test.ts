import { testOddInput } from "./properties.ts";

testOddInput(0.25, 1);
