import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Attachment } from '../../../../common/src/protocol/attachment';
import { errorCode, messageOf } from '../../../../common/src/protocol/errors';
import { isSecretFile, isSecretName } from '../../../../common/src/storage/secrets';
import type { Host } from '../../host/lifecycle/host';
import { readImage } from '../../host/messages/read-image';

const IMAGE_NAME = /\.(png|jpe?g|gif|webp)$/i;
const MAX_IMAGE_MIB = 20;
const MAX_ENTRIES_SEARCHED = 20_000;
const NOT_SEARCHED = new Set(['.git', 'node_modules']);

/** The first secret-looking entry under a folder, nearest first. Only names are read. */
async function secretIn(root: string): Promise<string | undefined> {
  const folders = [root];
  let searched = 0;
  for (const folder of folders) {
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      const file = path.join(folder, entry.name);
      if (entry.isSymbolicLink() ? isSecretFile(file) : isSecretName(file)) return file;
      if (++searched === MAX_ENTRIES_SEARCHED) return undefined;
      if (entry.isDirectory() && !NOT_SEARCHED.has(entry.name)) folders.push(file);
    }
  }
  return undefined;
}

/** Looks at what a bare path points to: a folder is marked as one, and an image is read. */
export async function inspected(host: Host, attachment: Attachment): Promise<Attachment> {
  const { path: file, parts } = attachment;
  if (file === undefined || parts.some(({ lines, text }) => lines ?? text !== undefined)) return attachment;
  const name = path.basename(file);
  const stats = await stat(file).catch((error: unknown) => {
    throw new Error(`Cannot send ${name}: ${errorCode(error) === 'ENOENT' ? 'it does not exist' : messageOf(error)}.`);
  });
  if (stats.isDirectory()) {
    const secret = await secretIn(file);
    return { ...attachment, path: path.join(file, path.sep), mentions: secret === undefined ? undefined : [secret] };
  }
  if (!stats.isFile() || !IMAGE_NAME.test(file)) return attachment;
  if (stats.size > MAX_IMAGE_MIB * 2 ** 20) throw new Error(`Cannot send ${name}: it is over ${MAX_IMAGE_MIB} MiB.`);
  const image = await readImage(host, file);
  if (!image) throw new Error(`Cannot send ${name}: pi cannot read it as an image.`);
  return { ...attachment, image };
}
