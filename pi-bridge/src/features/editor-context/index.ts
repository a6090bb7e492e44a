import type { Attachment } from '../../../../common/src/protocol/attachment';
import { type OptIns, optInsChanged } from '../../../../common/src/protocol/editor-window';
import { oneLine } from '../../../../common/src/protocol/text';
import { looksSecret } from '../../../../common/src/storage/secrets';
import { footerNote } from '../../host/terminal/status';
import { type FileCall, fileOf, writesFile } from '../../host/tools/file-tools';
import { offerTool } from '../../host/tools/optional-tool';
import type { Kit } from '../../kit';
import { attachmentName, lineRanges } from '../../kit/attachment-text';
import { isReadingCall, TOOL_NAME, type ToolWindow, vscodeTool } from './tool';
import { Windows } from './windows';
import { sendWithPrompts } from './with-prompts';

const MAX_WRITTEN = 20;

/** The two opt-ins through which the model sees the editor. Returns a function that knows the tool's calls that only read. */
export function addEditorContext(kit: Kit): (call: FileCall) => boolean {
  const { palette, host, switches } = kit;
  const optIns = (): OptIns => ({ context: sendsContext(), tool: offersTool() });

  /** Also called from a socket's listeners, which nothing may leave by throwing. */
  const refresh = (): void =>
    host.safely(() => {
      updateFooter();
      updateTool();
    });
  const onChange = (): void => {
    palette.editors.notify(optInsChanged, optIns());
    refresh();
  };
  const sendsContext = switches.add({
    id: 'editorContext',
    label: 'Editor context',
    description: "VS Code's active file and selection go with each prompt",
    byDefault: false,
    whenUnreadable: false,
    onChange,
  });
  const offersTool = switches.add({
    id: 'vscodeTool',
    label: 'vscode tool',
    description: "The model can use VS Code's diagnostics, navigation and refactorings",
    byDefault: false,
    whenUnreadable: false,
    onChange,
  });

  const windows = new Windows(palette.editors, refresh);
  palette.editors.on('attached', (channel) => {
    if (sendsContext() || offersTool()) channel.notify(optInsChanged, optIns());
  });

  const context = (): Attachment | undefined => {
    const reported = sendsContext() ? windows.current?.context : undefined;
    return reported && !looksSecret(reported) ? reported : undefined;
  };
  const updateFooter = footerNote(host, 'pi-palette-context', () => {
    const shown = context();
    const place = shown && [attachmentName(shown, host.cwd), lineRanges(shown)].filter(Boolean).join(':');
    return place && `Editor context: ${oneLine(place)}`;
  });

  let written: string[] = [];
  host.onPi('agent_start', () => {
    written = [];
  });
  host.onPi('tool_result', async (call, { cwd }) => {
    const file = offersTool() && writesFile(call) && !call.isError && (await fileOf(call, cwd));
    if (file) written = [...written.filter((other) => other !== file), file].slice(-MAX_WRITTEN);
  });
  const toolWindow = (): ToolWindow | undefined => {
    const window = offersTool() ? windows.current : undefined;
    return window && { channel: window.channel, cwd: host.cwd, written };
  };
  const updateTool = offerTool(host, vscodeTool(toolWindow), () => toolWindow() !== undefined);

  host.onPi('input', updateTool);
  sendWithPrompts(kit, context);
  return ({ toolName, input }) => toolName === TOOL_NAME && offersTool() && isReadingCall(input);
}
