import { catalog } from '../../../../common/src/protocol/catalog';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import { dotted } from '../../../../common/src/protocol/text';
import {
  availableModels,
  currentModelId,
  type ModelInfo,
  saveDefaultModel,
  switchModel,
} from '../../host/sessions/models';
import type { Kit } from '../../kit';
import type { PageRow } from '../../palette/page';

export function addModels({ palette, host }: Kit): void {
  const switchTo = async (id: string): Promise<Outcome> => ({ message: `Model: ${await switchModel(host, id)}` });

  const saveDefault = async (id: string): Promise<Outcome> => {
    await saveDefaultModel(host, id);
    return { message: `${id} is now pi's default model.` };
  };

  const toRow = (
    { id, name, scoped, isDefault }: ModelInfo,
    current: string | undefined,
    grouped: boolean,
  ): PageRow => ({
    id,
    label: scoped ? `★ ${id}` : id,
    description: dotted(!id.endsWith(`/${name}`) && name, isDefault && 'default'),
    keywords: `${id} ${name}`,
    current: id === current,
    tier: scoped ? 0 : 1,
    group: grouped ? (scoped ? 'Scoped' : 'Other models') : undefined,
    actions: [
      { id: 'switch', title: 'Switch', role: 'primary', run: () => switchTo(id) },
      {
        id: 'default',
        title: 'Save as default',
        role: 'secondary',
        icon: 'pin',
        stays: true,
        run: () => saveDefault(id),
      },
    ],
  });

  palette.addPage(
    {
      id: 'models',
      title: 'Models',
      placeholder: 'Switch to a model',
      empty: 'No model has credentials. Type /login in pi.',
      load: () => {
        const alphabetical = new Intl.Collator('en', { numeric: true });
        const models = availableModels(host).sort((a, b) => alphabetical.compare(a.id, b.id));
        const current = currentModelId(host);
        const grouped = models.some(({ scoped }) => scoped);
        return models.map((model) => toRow(model, current, grouped));
      },
    },
    { order: 100, description: 'Switch the model' },
  );

  const models = (model: string | undefined): Outcome | Promise<Outcome> =>
    model === undefined ? { open: { page: 'models' } } : switchTo(model);
  palette.addAction(catalog.models, ({ model }) => models(model));
  palette.addSlashCommand({ name: 'model', run: (args) => models(args || undefined) });
}
