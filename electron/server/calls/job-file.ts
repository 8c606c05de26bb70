import { join } from 'node:path';
import type { JobSummary } from '../../../shared/project-jobs';
import type { Result } from './call';

export const POLL_MS = 100;
export const BEAT_MS = 1000;

/** What a job that runs a program says about it. */
export type JobDetails = Pick<JobSummary, 'title' | 'project' | 'fraction' | 'pid' | 'log' | 'trace'>;

export interface JobFile {
  version: 1;
  tool: string;
  /** The process that writes this file. */
  pid: number;
  started: number;
  updated: number;
  progress?: string;
  /** Set where that process is the job's own, and no server. */
  details?: JobDetails;
  result?: Result;
}

export function jobsFolder(stateFolder: string): string {
  return join(stateFolder, 'jobs');
}

/** A `cancel` file asks whichever process has the job to stop it. */
export function jobPath(stateFolder: string, id: string, extension: 'json' | 'cancel'): string {
  return join(jobsFolder(stateFolder), `${id}.${extension}`);
}
