export { readSessionHeader, type SessionHeader } from './header';
export { listSessions } from './list';
export { searchSessions, type SessionMatch } from './search';
export type { SessionSummary } from './summary';
export { readTranscript } from './transcript';
