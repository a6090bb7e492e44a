import type { Outcome } from '../../../../common/src/protocol/interaction';
import { type Package, runPackageCommand } from '../../host/packages/packages';
import { reloadPi } from '../../host/sessions/switching';
import type { Kit } from '../../kit';
import type { ActionContext } from '../../palette/action-context';

const FULL_ACCESS = "A package's code runs with full access to your machine.";

function scopeFlags(scope: Package['scope']): string[] {
  return scope === 'project' ? ['--local'] : [];
}

/** Each change is confirmed, runs in the background, and ends in a reload. */
export class PackageChanges {
  private running: string | undefined;

  constructor(private readonly kit: Kit) {}

  async install(context: ActionContext): Promise<Outcome> {
    const source = await this.askForSource(context);
    if (!source) return { cancelled: true };
    const scope =
      this.kit.host.isProjectTrusted !== false
        ? await context.select<Package['scope']>(`Install ${source}`, [
            { id: 'user', label: 'For all projects', description: "In pi's own settings" },
            { id: 'project', label: 'For this project', description: 'In .pi/settings.json' },
          ])
        : 'user';
    await context.confirm({ title: `Install ${source}?`, detail: FULL_ACCESS, confirmLabel: 'Install' });
    return this.run(context, `Installing ${source}`, ['install', source, ...scopeFlags(scope)]);
  }

  /** Without a source, every package. Never pi itself, which a bare `pi update` would include. */
  async update(context: ActionContext, source?: string): Promise<Outcome> {
    const what = source ?? 'all packages';
    await context.confirm({ title: `Update ${what}?`, detail: FULL_ACCESS, confirmLabel: 'Update' });
    return this.run(context, `Updating ${what}`, ['update', ...(source ? ['--extension', source] : ['--extensions'])]);
  }

  async remove(context: ActionContext, { source, scope, isLocal }: Package): Promise<Outcome> {
    const detail = isLocal ? 'pi stops loading it. Its files stay.' : 'pi stops loading it, and deletes its copy.';
    await context.confirm({ title: `Remove ${source}?`, detail, confirmLabel: 'Remove' });
    return this.run(context, `Removing ${source}`, ['remove', source, ...scopeFlags(scope)]);
  }

  private async askForSource(context: ActionContext, value?: string, problem?: string): Promise<string> {
    const placeholder = 'npm:name, git:host/owner/repo, or a path';
    const source = (await context.input({ title: 'Install a package', placeholder, value, problem })).trim();
    if (!source.startsWith('-')) return source;
    // pi's command line has no "--" to end its options.
    return this.askForSource(context, source, 'A source cannot start with "-". Put ./ before such a path.');
  }

  private run(context: ActionContext, title: string, args: string[]): Outcome {
    const { host, activity } = this.kit;
    if (this.running) throw new Error(`${this.running} has not finished. Try again when it has.`);
    this.running = title;
    context.inBackground(title, async (cancelled) => {
      const result = await runPackageCommand(host, args, cancelled).finally(() => (this.running = undefined));
      if (activity.isBusy) {
        context.surface.notify({ message: `${result}. pi reloads when it has finished.`, level: 'info' });
      }
      do await activity.untilIdle(cancelled);
      while (activity.isBusy);
      const stillLoaded = await reloadPi(this.kit);
      return { message: `${result}. Reloaded pi${stillLoaded ? '' : ', which no longer loads Pi Palette'}.` };
    });
    return {};
  }
}
