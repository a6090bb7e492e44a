// Which folder may import which. Type imports count too. docs/architecture.md gives the reasons.
const BRIDGE = '^pi-bridge/src/';
const PI = '@(earendil-works|mariozechner)/';

const forbid = (name, from, to, except) => ({
  name,
  severity: 'error',
  from: { path: from },
  to: { path: to, ...(except && { pathNot: except }) },
});

/** The folders of the bridge that each one may import, besides itself and `common`. */
const BRIDGE_LAYERS = {
  pi: [],
  history: [],
  changes: [],
  cli: [],
  palette: ['pi'],
  server: ['palette'],
  host: ['pi', 'history'],
  tui: ['pi', 'host', 'palette'],
  kit: ['host', 'palette', 'history'],
  features: ['kit', 'host', 'palette', 'history', 'changes'],
};

export default {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    forbid('common-stands-alone', '^common/', `^(extension|pi-bridge)/|vscode$|@types/vscode|${PI}`),
    forbid('protocol-comes-first', '^common/src/protocol/', '^common/src/(storage|client)/'),
    forbid('storage-before-client', '^common/src/storage/', '^common/src/client/'),
    forbid('extension-runs-outside-pi', '^extension/', `^pi-bridge/|${PI}`),
    forbid('bridge-runs-outside-vscode', BRIDGE, '^extension/|vscode$|@types/vscode'),
    forbid('knows-nothing-of-pi', `${BRIDGE}(history|changes|cli|server)/`, PI),
    forbid('features-meet-only-in-index', `${BRIDGE}features/([^/]+)/`, `${BRIDGE}features/`, `${BRIDGE}features/$1/`),
    forbid('features-are-folders', BRIDGE, `${BRIDGE}features/[^/]+$`),
    ...Object.entries(BRIDGE_LAYERS).map(([layer, allowed]) =>
      forbid(`imports-of-${layer}`, `${BRIDGE}${layer}/`, BRIDGE, `${BRIDGE}(${[layer, ...allowed].join('|')})/`),
    ),
  ],
  options: { tsPreCompilationDeps: true, doNotFollow: { path: 'node_modules' } },
};
