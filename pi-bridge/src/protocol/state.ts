export type Activity = 'idle' | 'working' | 'compacting' | 'waiting';

export const ACTIVITY_LABELS: Record<Activity, string> = {
  idle: 'idle',
  working: 'working',
  compacting: 'compacting',
  waiting: 'waiting for you',
};

export interface Whereabouts {
  /** With symbolic links resolved. */
  cwd: string;
  sessionId: string;
  sessionName?: string;
}

/** What the bridge pushes to attached editors whenever any of it changes. */
export interface PiState extends Whereabouts {
  /** `provider/id`. */
  model?: string;
  thinking: string;
  activity: Activity;
  /** Absent while pi cannot tell, as just after compaction. */
  contextPercent?: number;
}
