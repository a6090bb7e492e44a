export { startEditor, type Editor } from './editor/start';
export { forEachLine, onBothLines, LINES, type Line } from './lines';
export { ScriptedModel, type ModelRequest } from './model';
export { BRIDGE, NODE, ROOT, VSIX } from './paths';
export type { Pi } from './pi';
export { Sandbox } from './sandbox';
export { eventually, until } from './until';
export { Client, draftTexts, recordOf, records } from './client';
export { type Linked, sharedPi, startLinked } from './linked';
