import { getAgentDir } from '@mariozechner/pi-coding-agent';
import path from 'node:path';

/** A file in pi's agent folder, which follows `PI_CODING_AGENT_DIR`. */
export function agentFile(name: string): string {
  return path.join(getAgentDir(), name);
}
