import type { Attachment } from '../../protocol/attachment';
import { realPath } from '../../storage/paths';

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

function isSecretPath(file: string): boolean {
  const normal = file.replaceAll('\\', '/').toLowerCase();
  return SECRET_PATHS.some((pattern) => pattern.test(normal));
}

export function looksSecret({ path, name, parts }: Attachment): boolean {
  // A link to a secret can have a harmless name.
  const names = [path, name, path && realPath(path)].filter((candidate) => candidate !== undefined);
  return names.some(isSecretPath) || parts.some(({ text }) => text !== undefined && PRIVATE_KEY.test(text));
}
