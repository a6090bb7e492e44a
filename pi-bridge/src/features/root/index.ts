import { catalog } from '../../../../common/src/protocol/catalog';
import { messageOf } from '../../../../common/src/protocol/errors';
import type { Kit } from '../../kit';

export function addRoot({ palette }: Kit): void {
  palette.addPage({
    id: 'root',
    title: 'Pi',
    placeholder: 'Search everything pi can do',
    load({ note }) {
      const entries = palette.rootEntries.toSorted((a, b) => a.order - b.order);
      const rows = entries.flatMap(({ row }) => {
        try {
          return row() ?? [];
        } catch (error) {
          note(messageOf(error));
          return [];
        }
      });
      return rows.map((row) => ({ ...row, group: row.opens ? 'Pages' : 'Actions' }));
    },
    searchesOpenedPages: true,
  });
  palette.addAction(catalog.open, ({ page = 'root', query }) => ({ open: { page: palette.page(page).id, query } }));
}
