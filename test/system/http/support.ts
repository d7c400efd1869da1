import { endpointsOf } from "../../../core/system/http/index.ts";
import { sessionOf } from "../../../core/workspace.ts";

export const mapOf = (workspace) => sessionOf(workspace).query({ warn() {} }, true, endpointsOf);

export const edgesOf = async (workspace, key, options) =>
  (await workspace.graph(key, options)).edges.map(({ from, relation, to }) => `${from} ${relation} ${to}`);
