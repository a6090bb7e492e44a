import path from 'node:path';
import * as v from 'valibot';
import { readJson } from './json-file';

export function packageNameIn(folder: string): string | undefined {
  try {
    return readJson(path.join(folder, 'package.json'), v.object({ name: v.string() }))?.name;
  } catch {
    return undefined;
  }
}
