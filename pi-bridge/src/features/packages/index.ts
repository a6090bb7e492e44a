import { catalog } from '../../../../common/src/protocol/catalog';
import { tildePath } from '../../../../common/src/storage/paths';
import { installedPackages, type Package } from '../../host/packages/packages';
import type { Kit } from '../../kit';
import type { PageAction, PageRow, Run } from '../../palette/page';
import { PackageChanges } from './changes';

function primary(id: string, title: string, run: Run): PageAction {
  return { id, title, role: 'primary', run };
}

export function addPackages(kit: Kit): void {
  const { palette, host } = kit;
  const changes = new PackageChanges(kit);

  const packageRow = (installed: Package): PageRow => {
    const { source, scope, isLocal } = installed;
    return {
      id: `${scope}/${source}`,
      label: isLocal ? tildePath(source) : source,
      description: isLocal ? 'reload to pick up changes' : undefined,
      group: scope === 'user' ? 'For all projects' : 'For this project',
      actions: [
        isLocal
          ? primary('reload', 'Reload', (context) => palette.call(catalog.reload.id, {}, context))
          : primary('update', 'Update', (context) => changes.update(context, source)),
        { id: 'remove', title: 'Remove', role: 'delete', run: (context) => changes.remove(context, installed) },
      ],
    };
  };
  const install: PageRow = {
    id: 'install',
    label: 'Install a package…',
    description: 'From npm, git or a path',
    actions: [primary('install', 'Install', (context) => changes.install(context))],
  };
  const updateAll: PageRow = {
    id: 'updateAll',
    label: 'Update all packages',
    actions: [primary('update', 'Update', (context) => changes.update(context))],
  };

  palette.addPage(
    {
      id: 'packages',
      title: 'Packages',
      placeholder: 'Install, update or remove pi packages',
      load({ note }) {
        const { packages, problem } = installedPackages(host);
        if (problem) note(problem);
        return [install, ...(packages.some(({ isLocal }) => !isLocal) ? [updateAll] : []), ...packages.map(packageRow)];
      },
    },
    { order: 190, description: 'Install, update and remove pi packages' },
  );
  palette.addAction(catalog.packages, () => ({ open: { page: 'packages' } }));
}
