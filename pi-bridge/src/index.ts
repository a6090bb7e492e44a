import type { ExtensionAPI } from '@earendil-works/pi-coding-agent';
import { terminalUsed } from '../../common/src/protocol/methods';
import { Switches } from '../../common/src/storage/switches';
import { addApproval } from './features/approval';
import { addAttachments } from './features/attachments';
import { addBuiltins } from './features/builtins';
import { addCapabilities } from './features/capabilities';
import { addCommands } from './features/commands';
import { classifyText, listCommands } from './features/commands/dispatch';
import { addCompact } from './features/compact';
import { addCompose } from './features/compose';
import { addConversation } from './features/conversation';
import { addCopyEditor } from './features/copy-editor';
import { addDialogs } from './features/dialogs';
import { addDrafts, Drafts, draftsDir, DraftStore, stashDir } from './features/drafts';
import { removedDir } from './features/drafts/removals';
import { addEditorContext } from './features/editor-context';
import { addExit } from './features/exit';
import { addFooter } from './features/footer';
import { addHeadlessGit } from './features/headless-git';
import { addInject } from './features/inject';
import { addLostFeatureNotice } from './features/lost-features';
import { addModels } from './features/models';
import { addOverlapNotice } from './features/overlap';
import { addPackages } from './features/packages';
import { addPlainText } from './features/plain-text';
import { addQueue } from './features/queue';
import { addReview } from './features/review';
import { addRoot } from './features/root';
import { addSessions } from './features/sessions';
import { addSettings } from './features/settings';
import { addStartupCommands } from './features/startup-commands';
import { addStop } from './features/stop';
import { addTabSpinner } from './features/tab-spinner';
import { addThinking } from './features/thinking';
import { createPi } from './host';
import { notifyInTerminal, onTyping } from './host/terminal/terminal';
import type { Kit } from './kit';
import { Palette } from './palette/palette';
import { BridgeServer } from './server/server';
import { addTerminal } from './tui';

/** Returns the function that takes each API object that pi hands out. */
export function createBridge(): (api: ExtensionAPI) => void {
  const pi = createPi((text, problem) => {
    void drafts.keep([text]).then((kept) => {
      notifyInTerminal(host, { message: `A queued message was not sent: ${problem} ${kept}`, level: 'error' });
    });
  });
  const { host, activity } = pi;
  const drafts = new Drafts(pi);
  const palette = new Palette({
    ready: () => host.gate.pass(),
    sessionId: () => host.sessionId,
    keep: (texts) => drafts.keep(texts),
  });
  const kit: Kit = { ...pi, palette, switches: new Switches(), beforeSending: [] };

  // First, so that the others see the switches as they are now.
  addSettings(kit);
  addRoot(kit);
  addTabSpinner(kit);
  addHeadlessGit(kit);
  addFooter(kit);
  addModels(kit);
  addThinking(kit);
  addSessions(kit, (sessionId) => DraftStore.of(sessionId).read().length);
  addConversation(kit, drafts);
  addBuiltins(kit);
  addPackages(kit);
  addExit(kit, drafts);
  addCompact(kit);
  addStop(kit);
  addDrafts(kit, drafts);
  const quoteMarkers = addAttachments(kit, {
    markerFolders: () => [draftsDir(), stashDir(), removedDir()],
    terminal: () => terminal.surface,
  });
  addPlainText(kit, { quoteMarkers, classify: (text) => classifyText(kit, text) });
  addCommands(kit, { drafts, mirroring: addDialogs(kit) });
  addQueue(kit, drafts);
  addCopyEditor(kit);
  addCapabilities(kit);
  // In this order, so that review reads a file after the wait for approval.
  addApproval(kit, (call) => onlyReadsEditor(call));
  addReview(kit);
  addCompose(kit, drafts, () => listCommands(kit));
  const onlyReadsEditor = addEditorContext(kit);
  addOverlapNotice(kit);
  addLostFeatureNotice(kit);
  addStartupCommands(kit, (text) => classifyText(kit, text));
  const terminal = addTerminal(pi, palette);
  const server = new BridgeServer({
    palette,
    location: () => activity.locationIfLive(),
    state: () => activity.state(),
    compatibility: host.internals.report,
    terminal,
  });
  addInject(kit, server);

  host.on('settled', () => void server.start());
  host.on('change', () => server.update());
  host.on('gone', server.stop);
  onTyping(host, () => palette.editors.notify(terminalUsed, {}));
  return (api) => host.attach(api);
}
