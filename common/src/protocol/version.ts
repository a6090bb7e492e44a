import { version } from '../../../package.json';

export const PRODUCT_VERSION = version;

/** Raised only when an older client or bridge could no longer talk to a newer one. */
export const PROTOCOL_VERSION = 1;

export const MAX_MESSAGE_BYTES = 8 * 1024 * 1024;

/** The upgrade response header in which the bridge shows the record's second secret. */
export const PROOF_HEADER = 'x-pi-palette-proof';
