import * as vscode from 'vscode';
import type { Attachment } from '../../../../common/src/protocol/attachment';
import { pathFrom } from '../../../../common/src/storage/paths';

/** The parts of the built-in Git extension's API that we use. */
interface Repository {
  state: Record<'indexChanges' | 'workingTreeChanges' | 'untrackedChanges', Change[]>;
  status(): Promise<void>;
  /** Despite its name, against the index. */
  diffWithHEAD(path: string): Promise<string>;
  diffIndexWithHEAD(path: string): Promise<string>;
  diffBlobs(from: string, to: string): Promise<string>;
  rootUri: vscode.Uri;
}
interface Change {
  uri: vscode.Uri;
  originalUri: vscode.Uri;
}
interface GitExtension {
  enabled: boolean;
  getAPI(version: 1): { getRepository(uri: vscode.Uri): Repository | null };
}

/** A row of Source Control. Git's rows also say which group they are in. */
interface Row {
  resourceUri: vscode.Uri;
  resourceGroupType?: number;
}
const STAGED_GROUP = 1;

/** Git finds a rename only when it is asked about both names, and the API takes one. */
async function stagedDiff(repository: Repository, file: string, original = file): Promise<string> {
  if (original === file) return repository.diffIndexWithHEAD(file);
  const [from, to] = [original, file].map((it) => pathFrom(repository.rootUri.fsPath, it)) as [string, string];
  const edits = await repository.diffBlobs(`HEAD:${from}`, `:${to}`);
  return `diff --git a/${from} b/${to}\nrename from ${from}\nrename to ${to}\n${edits.replace(/^diff .*\n/, '')}`;
}

async function changeOf({ resourceUri: uri, resourceGroupType: group }: Row): Promise<Attachment[]> {
  const name = vscode.workspace.asRelativePath(uri);
  const git = await vscode.extensions.getExtension<GitExtension>('vscode.git')?.activate();
  const repository = git?.enabled ? git.getAPI(1).getRepository(uri) : undefined;
  if (!repository) throw new Error(`Nothing to send: ${name} is not in an open git repository.`);
  if (group === undefined) await repository.status();

  const { fsPath: path } = uri;
  const { indexChanges, workingTreeChanges, untrackedChanges } = repository.state;
  const among = (changes: Change[]): Change[] => changes.filter((change) => change.uri.fsPath === path);
  const mentions = among(indexChanges).map(({ originalUri }) => originalUri.fsPath);
  const diff = (source: string, text: string): Attachment[] =>
    text ? [{ path, kind: 'diff', language: 'diff', source, mentions, parts: [{ text }] }] : [];
  const [staged, unstaged] = [group === undefined || group === STAGED_GROUP, group !== STAGED_GROUP];
  const diffs = [
    ...diff('git diff: staged changes', staged ? await stagedDiff(repository, path, mentions[0]) : ''),
    ...diff('git diff: unstaged changes', unstaged ? await repository.diffWithHEAD(path) : ''),
  ];
  if (diffs.length > 0) return diffs;
  if (among([...workingTreeChanges, ...untrackedChanges]).length === 0) {
    throw new Error(`Nothing to send: git sees no change in ${name}.`);
  }
  return [{ path, source: 'a new file that git does not track yet', parts: [{}] }];
}

/** The changes of the rows that were clicked, or else the staged and unstaged changes of `file`. */
export async function clickedChanges(clicked: unknown[], file: string | undefined): Promise<Attachment[]> {
  const rows = (clicked as Row[]).filter(({ resourceUri }) => resourceUri instanceof vscode.Uri);
  if (rows.length === 0) {
    if (file === undefined) throw new Error('Nothing to send: no file is open.');
    rows.push({ resourceUri: vscode.Uri.file(file) });
  }
  const attachments: Attachment[] = [];
  for (const row of rows) attachments.push(...(await changeOf(row)));
  return attachments;
}
