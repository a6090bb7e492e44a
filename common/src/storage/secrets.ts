import path from 'node:path';
import type { Attachment } from '../protocol/attachment';
import { realPath } from './paths';

const SECRET_PATHS = [
  /(^|\/)\.env($|[.-](?!(example|sample|template|dist)$)[^/]*$)/,
  /\.(env|envrc|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate)$/,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)(_[^/.]*)?$/,
  /(^|\/)([._]netrc|\.npmrc|\.pypirc|\.pgpass|\.htpasswd|\.git-credentials|\.dev\.vars|auth\.json)$/,
  /(^|[/._-])(credentials|secrets?)(\.(json|ya?ml|toml|ini|txt|conf|properties|xml))?$/,
  /(^|\/)(service[-_]?account|client_secret)[^/]*\.json$/,
  /(^|\/)(\.(ssh|gnupg|aws)($|\/)|\.kube\/config$|\.docker\/config\.json$)/,
];

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY/;

/** The lines of a patch that name its files. */
const DIFF_HEADER = /^(?:(?:---|\+\+\+) "?[ab]\/|rename from "?)([^\t\r\n"]{1,4096})/gm;

export function isSecretName(file: string): boolean {
  const normal = file.replaceAll('\\', '/').toLowerCase();
  return SECRET_PATHS.some((pattern) => pattern.test(normal));
}

/** A link to a secret can have a harmless name. */
export function isSecretFile(file: string): boolean {
  return isSecretName(file) || (path.isAbsolute(file) && isSecretName(realPath(file)));
}

/** The secret-looking files that an attachment draws on, apart from its own. */
export function secretSources({ parts, mentions = [] }: Attachment): string[] {
  const patched = parts.flatMap(({ text = '' }) => Array.from(text.matchAll(DIFF_HEADER), ([, file]) => file ?? ''));
  return [...new Set([...parts.flatMap((part) => part.path ?? []), ...mentions, ...patched])].filter(isSecretFile);
}

export function isSecretItself({ path: file, name, parts }: Attachment): boolean {
  return isSecretFile(file ?? name ?? '') || parts.some(({ text = '' }) => PRIVATE_KEY.test(text));
}

export function looksSecret(attachment: Attachment): boolean {
  return isSecretItself(attachment) || secretSources(attachment).length > 0;
}
