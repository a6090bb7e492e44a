const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const vscode = require('vscode');

exports.activate = async () => {
  // After a reload of the window, the first pi is still there.
  const instances = path.join(os.homedir(), '.pi/palette/instances');
  if (fs.existsSync(instances) && fs.readdirSync(instances).some((name) => name.endsWith('.json'))) return;
  await vscode.window.showTextDocument(vscode.Uri.file(path.join(os.homedir(), 'project/src/app.ts')));
  await vscode.commands.executeCommand('piPalette.start');
};
