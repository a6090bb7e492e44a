export type Activity = 'idle' | 'working' | 'compacting' | 'waiting';

export const ACTIVITY_LABELS: Record<Activity, string> = {
  idle: 'idle',
  working: 'working',
  compacting: 'compacting',
  waiting: 'waiting for you',
};

export interface PiLocation {
  /** With symbolic links resolved. */
  cwd: string;
  sessionId: string;
  sessionName?: string;
  sessionFile?: string;
}

/** The dialog that pi is waiting on. */
export interface WaitingDialog {
  id: number;
  /** The start of the question. Absent for a custom screen, which only the terminal can show. */
  question?: string;
}

/** What the bridge pushes to attached editors whenever any of it changes. */
export interface PiState extends PiLocation {
  /** `provider/id`. */
  model?: string;
  thinking: string;
  activity: Activity;
  dialog?: WaitingDialog;
  /** Absent while pi cannot tell, as just after compaction. */
  contextPercent?: number;
}
