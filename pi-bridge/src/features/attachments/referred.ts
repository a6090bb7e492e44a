import path from 'node:path';
import { contains, pathFrom, realPath } from '../../../../common/src/storage/paths';
import { markersIn } from './marker';
import { loadMarker } from './store';

function attachedPaths(marker: string): string[] {
  try {
    const attachment = loadMarker(marker)?.attachment;
    return attachment?.parts.flatMap((part) => part.path ?? attachment.path ?? []) ?? [];
  } catch {
    // pi's terminal reports a damaged attachment when the message goes.
    return [];
  }
}

/** Whether `name` stands in the text by itself, and not as a piece of a longer name or path. */
function names(text: string, name: string): boolean {
  const escaped = name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  return new RegExp(`(?<![\\p{L}\\p{N}_./-])(\\./)?${escaped}(?!\\.?[\\p{L}\\p{N}_/-])`, 'u').test(text);
}

/** Those of `files` that a message refers to: by a marker, by name or path, or as `folder/`. */
export function referredFiles(text: string, files: string[], cwd: string): string[] {
  const attached = markersIn(text).flatMap(attachedPaths).map(realPath);
  return files.filter((file) => {
    const steps = pathFrom(cwd, file).split('/');
    const endings = steps.map((_step, at) => steps.slice(at).join('/'));
    const folders = steps.slice(1).map((_step, at) => `${steps.slice(0, at + 1).join('/')}/`);
    return (
      attached.some((target) => contains(target, realPath(file))) ||
      [path.normalize(file), ...endings, ...folders].some((name) => names(text, name))
    );
  });
}
