import { textOf } from "../../link/flow/strings.ts";
import { closestTo } from "../../store/closest.ts";
import type { VariableRead, VariableReader } from "./types.ts";

const GETTER = /^Get(?:String(?:Slice)?|Bool|U?[iI]nt\d{0,2}|Float64|Duration)?$/;

/** After `AutomaticEnv`, viper looks for each key in the environment first. */
export const viper: VariableReader = {
  name: "viper",
  filters: [
    {
      languages: ["go"],
      imports: ["github.com/spf13/viper"],
      needs: { languages: ["go"], signs: ["AutomaticEnv"] },
    },
  ],
  read(files, flow) {
    const setUps = files.flatMap((file) => {
      const code = flow.code(file);
      const prefix = textOf(flow, code.callsNamed("SetEnvPrefix")[0]?.positional[0]);
      return code.callsNamed("AutomaticEnv").length > 0 ? { file, prefix: prefix ? `${prefix}_` : "" } : [];
    });
    return files.flatMap((file) => {
      const [setUp] = closestTo(file, setUps);
      return flow.code(file).calls.flatMap(({ name, receiver, positional, line }): VariableRead[] => {
        const key =
          GETTER.test(name) && receiver && flow.nameAt(receiver) === "viper" && textOf(flow, positional[0]);
        if (!setUp || !key || !/^[\w.-]+$/.test(key)) return [];
        const variable = (setUp.prefix + key).toUpperCase().replaceAll(/[.-]/g, "_");
        return [{ name: variable, file: file.path, line, basis: "proven" }];
      });
    });
  },
};
