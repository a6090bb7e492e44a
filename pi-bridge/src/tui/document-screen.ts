import type { Theme } from '@earendil-works/pi-coding-agent';
import type { TextDocument } from '../../../common/src/protocol/interaction';
import { oneLine } from '../../../common/src/protocol/text';
import { type Binding, hintsFor, isCancel, isKey, ROLE_KEYS, stepOf } from './keys';
import type { Canvas, Panel } from './panel';
import type { Screen, Screens } from './screens';
import { TextWindow } from './text-window';

/** The page that a document lies over. */
export interface Underneath {
  breadcrumb: string[];
  /** The actions of the row that the document previews. */
  bindings: Binding[];
  run(binding: Binding): void;
  close(): void;
}

function styled(line: string, source: string, extension: string, theme: Theme): string {
  if (extension === 'md' && /^#{1,6} /.test(source)) return theme.bold(theme.fg('mdHeading', line));
  if (extension !== 'diff' || !/^[+-]/.test(source)) return line;
  return theme.fg(source.startsWith('+') ? 'toolDiffAdded' : 'toolDiffRemoved', line);
}

export class DocumentScreen implements Screen {
  readonly layer = 'detail';
  private readonly window: TextWindow;

  constructor(
    private readonly screens: Screens,
    private readonly document: TextDocument,
    private readonly copy: () => void,
    private readonly underneath?: Underneath,
  ) {
    this.window = new TextWindow(document.text);
  }

  draw({ theme, width }: Canvas): Panel {
    const { document, window, underneath } = this;
    const bindings = underneath?.bindings ?? [];
    const [copyKey] = ROLE_KEYS.copy;
    return {
      breadcrumb: [...(underneath?.breadcrumb ?? []), oneLine(document.title)],
      body: (room) => window.draw(width, room, (line, source) => styled(line, source, document.extension, theme)),
      position: () => window.position,
      hints: [
        ...hintsFor(bindings),
        ...(bindings.some(({ keys }) => keys.includes(copyKey)) ? [] : [{ key: copyKey, title: 'Copy' }]),
        { key: '↑↓', title: 'Scroll' },
        ...(underneath ? [{ key: 'backspace', title: 'Back', essential: true }] : []),
        { key: 'esc', title: 'Close', essential: true },
      ],
    };
  }

  handleKey(data: string): void {
    const { window, underneath } = this;
    const binding = underneath?.bindings.find(({ keys }) => isKey(data, ...keys));
    const step = stepOf(data, window.pageSize);
    if (isCancel(data)) {
      this.withdraw();
      underneath?.close();
    } else if (binding) {
      if (binding.action.role !== 'copy' || !binding.action.stays) this.withdraw();
      underneath?.run(binding);
    } else if (isKey(data, 'backspace', 'enter', ...ROLE_KEYS.preview)) this.withdraw();
    else if (isKey(data, ...ROLE_KEYS.copy)) this.copy();
    else if (isKey(data, 'home')) window.jumpTo('start');
    else if (isKey(data, 'end')) window.jumpTo('end');
    else if (step) window.scroll(step);
  }

  withdraw(): void {
    this.screens.remove(this);
  }
}
