const vscode = require('vscode');

exports.activate = () => {
  vscode.commands.registerCommand('bare.pick', ({ rows }) => vscode.window.showQuickPick(rows));
};
