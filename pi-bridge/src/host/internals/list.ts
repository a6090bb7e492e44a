/** One use of pi beyond its documented extension API. */
export interface Internal {
  /** The members that must exist, as paths from `PiObjects`. */
  needs: string[];
  /** What the user goes without when one of them does not. */
  lost: string;
  /** The versions of pi that need it. On the others its absence costs nothing. */
  from?: string;
  before?: string;
}

const members = (owner: string, names: string): string[] => names.split(' ').map((name) => `${owner}.${name}`);

/** The checks at start, Doctor and the table in docs/architecture.md are all made from this list. */
export const INTERNALS = {
  session: {
    needs: members(
      'session',
      'prompt subscribe isCompacting isRetrying isBashRunning abortCompaction abortBranchSummary abortBash',
    ),
    lost: 'Hearing why pi refused a message, and waiting for or stopping a ! command',
  },
  commandContext: {
    needs: ['session.extensionRunner.createCommandContext', 'session.scopedModels'],
    lost: 'Switching sessions, reloading, and the stars on scoped models',
    before: '0.84.2',
  },
  preflight: {
    needs: ['session._promptPreflightCount'],
    lost: 'Waiting for a prompt that was entered an instant before a session switch',
    from: '1.5.2',
  },
  settling: {
    needs: ['session._isEmittingAgentSettled'],
    lost: "Waiting for other extensions' work at the end of a run",
    from: '0.87.1',
  },
  queue: {
    needs: [
      ...members('session', 'getSteeringMessages getFollowUpMessages clearQueue'),
      ...members('session.agent', 'steeringQueue.messages followUpQueue.messages'),
      ...members('terminal', 'compactionQueuedMessages updatePendingMessagesDisplay'),
    ],
    lost: 'The Queue page',
  },
  agent: {
    needs: [
      'session.subscribe',
      ...members('session.agent', 'prompt steer followUp clearAllQueues hasQueuedMessages state.tools'),
    ],
    lost: 'Waiting for an answer with pi-inject --wait, and approving two edits to one file that come in one reply',
  },
  extensions: {
    needs: [
      ...members('session.extensionRunner', 'getCommand createCommandContext getShortcuts'),
      'session.resourceLoader.getExtensions',
    ],
    lost: "Hearing in VS Code or a script that an extension's command failed, and noticing a key that an extension has taken",
  },
  commandOrigin: {
    needs: members('classes.AgentSession.prototype', 'prompt sendCustomMessage compact bindExtensions reload'),
    lost: "A command's questions opening by themselves in the window that ran it",
  },
  overwrites: {
    needs: ['classes.CustomEditor.prototype.setText'],
    lost: 'Noticing that a command overwrote the prompt (it is saved as a draft before each command instead)',
  },
  report: {
    needs: members('session', 'getSessionStats exportToHtml exportToJsonl'),
    lost: 'Session Info and Export Session',
  },
  footer: {
    needs: ['classes.FooterComponent.prototype.setAutoCompactEnabled', 'session.autoCompactionEnabled'],
    lost: 'The coloured footer',
  },
  dialogs: {
    needs: members(
      'terminal',
      'showExtensionSelector showExtensionInput showExtensionEditor showExtensionCustom showExtensionNotify',
    ),
    lost: "Answering extensions' questions in VS Code",
  },
  dialogStack: {
    needs: ['terminal.extensionDialogs'],
    lost: 'Saving what was typed into a question that closes',
    from: '1.4.0',
  },
  editor: {
    needs: members('terminal', 'defaultEditor.disableSubmit editor.getText editor.setText editor.handleInput'),
    lost: 'Protecting what is typed while pi switches sessions or reloads',
  },
  attachments: {
    needs: [
      ...members('terminal', 'getUserMessageText showTreeSelector runtimeHost.fork'),
      ...members('classes.AgentSession.prototype', 'navigateTree getUserMessagesForForking'),
      'classes.SessionManager.prototype.getTree',
    ],
    lost: "Keeping attached text out of pi's transcript, /fork and /tree",
  },
  settingsMenu: { needs: ['terminal.showSettingsSelector'], lost: "Open pi's Settings" },
  unload: {
    needs: ['terminal.session.extensionRunner'],
    lost: 'Noticing at once that a reload has left the bridge out',
  },
  title: { needs: ['tui.terminal.setTitle', 'terminal.updateTerminalTitle'], lost: 'The tab title spinner' },
  externalEditor: {
    needs: ['tui.stopped'],
    lost: "Refusing to change pi's prompt while it is open in an external editor",
  },
  redraw: {
    needs: ['tui.requestImmediateRender'],
    lost: 'Redrawing the terminal palette with no delay',
    from: '0.84.0',
  },
  overlays: {
    needs: ['tui.overlayStack', 'tui.hideOverlay'],
    lost: "Keeping the terminal palette open while another extension's overlay closes",
    before: '1.5.2',
  },
} satisfies Record<string, Internal>;

export type InternalName = keyof typeof INTERNALS;
