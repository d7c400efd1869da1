import { testOddInput } from "./properties.ts";

testOddInput(Number(process.env.FUZZ_SCALE ?? 40), Number(process.env.FUZZ_SEED ?? 2));
