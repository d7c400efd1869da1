/** @typedef {import("@modelcontextprotocol/client").Tool} Tool */

const TOOLS = [
  {
    name: "repocite_context",
    displayName: "repocite: Context",
    toolReferenceName: "repocite",
    userDescription: "Gather cited lines for a task, question or failure trace",
    icon: "$(search)",
  },
  {
    name: "repocite_expand",
    displayName: "repocite: Expand",
    toolReferenceName: "repociteExpand",
    userDescription: "Read the exact lines behind a citation",
    icon: "$(file-code)",
  },
];

const SETTINGS = {
  "repocite.budget": {
    type: "integer",
    default: 3000,
    minimum: 256,
    maximum: 100_000,
    markdownDescription:
      "The most tokens that `#repocite` returns, unless the model asks for another amount.",
  },
  "repocite.semanticModel": {
    type: "string",
    default: "",
    // It may be a folder, which a workspace must not be able to name.
    scope: "machine",
    markdownDescription:
      "An embedding model with which `#repocite` also ranks by meaning: an installed one, a folder, or one of a local Ollama.",
  },
};

/**
 * The extension's package.json. Its tools take their wording and arguments from the MCP server's own listing.
 * @param {{ version: string, description: string, license: string }} project
 * @param {Tool[]} listing
 */
export function manifestOf({ version, description, license }, listing) {
  return {
    name: "repocite",
    publisher: "repocite",
    displayName: "repocite",
    version,
    description,
    license,
    categories: ["AI", "Other"],
    engines: { vscode: "^1.101.0" },
    // For the command line that it carries.
    type: "module",
    main: "./extension.cjs",
    extensionKind: ["workspace"],
    activationEvents: [],
    capabilities: {
      virtualWorkspaces: { supported: false, description: "repocite reads files on disk." },
      untrustedWorkspaces: {
        supported: "limited",
        description: "repocite reads and writes nothing until the workspace is trusted.",
        restrictedConfigurations: Object.keys(SETTINGS),
      },
    },
    contributes: {
      commands: [
        { command: "repocite.search", category: "repocite", title: "Search" },
        {
          command: "repocite.installInstructions",
          category: "repocite",
          title: "Install Copilot Instructions",
        },
      ],
      configuration: { title: "repocite", properties: SETTINGS },
      languageModelTools: TOOLS.map((tool) => ({
        ...tool,
        ...describedBy(listing, tool.name),
        canBeReferencedInPrompt: true,
      })),
      mcpServerDefinitionProviders: [{ id: "repocite", label: "repocite" }],
    },
  };
}

/**
 * @param {Tool[]} listing
 * @param {string} name
 */
function describedBy(listing, name) {
  const tool = listing.find((candidate) => candidate.name === name);
  if (!tool) throw new Error(`The MCP server lists no ${name}`);
  const properties = {
    ...tool.inputSchema.properties,
    // A listed default would be sent back by the model, in place of the user's setting.
    budget: { ...Object(tool.inputSchema.properties?.budget), default: undefined },
    folder: {
      type: "string",
      description: "In a window of several folders, only this one: a name or a result's root",
    },
  };
  return { modelDescription: tool.description, inputSchema: { ...tool.inputSchema, properties } };
}
