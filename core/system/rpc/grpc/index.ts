import { roleOf } from "../../../base/file-role.ts";
import type { WiringReader } from "../../wiring/types.ts";
import { readClients } from "./clients.ts";
import { readMessageUses } from "./messages.ts";
import { Servers } from "./servers.ts";
import { Services } from "./services.ts";

/** gRPC, and Connect and Twirp, which serve the same `.proto` files. */
export const grpc: WiringReader = {
  name: "grpc",
  filters: [
    { languages: ["protobuf"], path: /./ },
    { languages: ["go", "python"], path: /\.pb\.go$|_pb2_grpc\.py$/ },
  ],
  async read(files, flow) {
    const services = new Services(flow);
    // A node is cited at its first offer, and the least deep of several copies is most likely the original.
    const rank = ({ language, path }: (typeof files)[number]) =>
      language === "protobuf" ? path.split("/").length : Number.MAX_SAFE_INTEGER;
    for (const file of files.toSorted((a, b) => rank(a) - rank(b)))
      if (file.language === "protobuf" || !/(?:^|\/)vendor\//.test(file.path)) await services.add(file);
    if (services.offers.length === 0) return {};
    return {
      offers: [...services.offers, ...(await new Servers(flow, services).read())],
      requests: await readClients(flow, services),
      connections: await readMessageUses(
        flow,
        files.filter(({ language, path }) => language === "protobuf" && roleOf(path) !== "vendored"),
      ),
    };
  },
};
