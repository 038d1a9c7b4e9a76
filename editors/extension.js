// Starts grlc lsp for VS Code.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.ExtensionContext} context */
exports.activate = async (context) => {
  const [command, ...args] = vscode.workspace.getConfiguration("grl").get("command", ["grlc", "lsp"]);
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.grl");
  context.subscriptions.push(watcher);
  client = new LanguageClient("grl", "GRL", { command, args }, {
    documentSelector: [{ language: "grl", scheme: "file" }, { language: "grl", scheme: "untitled" }],
    synchronize: { fileEvents: watcher },
  });
  await client.start();
};

exports.deactivate = () => client?.stop();
