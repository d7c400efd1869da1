import { testOddInput } from "./properties.ts";

testOddInput(Number(process.env.FUZZ_SCALE ?? 200), Number(process.env.FUZZ_SEED ?? 2));
