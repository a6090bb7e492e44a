// Writes everything that follows from the command catalog and the list of pi's internals. With --check, fails if any of it has drifted.
import { toJsonSchema } from '@valibot/to-json-schema';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { format, resolveConfig } from 'prettier';
import { catalog } from '../common/src/protocol/catalog';
import type { CommandSpec } from '../common/src/protocol/catalog/command';
import { type Internal, INTERNALS } from '../pi-bridge/src/host/internals/list';

interface ArgumentSchema {
  type?: string;
  enum?: string[];
  description?: string;
}

const commands = Object.values<CommandSpec>(catalog).map((spec) => {
  const schema = toJsonSchema(spec.args);
  delete schema.$schema;
  return { ...spec, command: `piPalette.${spec.id}`, schema };
});

function manifest(current: string): string {
  const parsed = JSON.parse(current) as { contributes: Record<string, unknown> };
  parsed.contributes.commands = commands.map(({ command, title, icon }) => ({ command, title, category: 'Pi', icon }));
  return JSON.stringify(parsed, undefined, 2);
}

function keybindingsSchema(): string {
  const allOf = commands.map(({ command, schema }) => ({
    if: { required: ['command'], properties: { command: { const: command } } },
    then: { properties: { args: schema } },
  }));
  return JSON.stringify({ $schema: 'http://json-schema.org/draft-07/schema#', type: 'array', items: { allOf } });
}

function reference(current: string): string {
  const rows = commands.map(({ id, title, summary, schema }) => {
    const args = Object.entries((schema.properties ?? {}) as Record<string, ArgumentSchema>).map(([name, field]) => {
      const values = field.enum?.map((value) => `\`${value}\``).join(', ') ?? field.type ?? '';
      return `\`${name}\` (${values}): ${field.description ?? ''}`;
    });
    return `| ${title} | \`${id}\` | ${summary} | ${args.join('<br>')} |`;
  });
  return withTable(current, 'commands', ['| Pi: | `piPalette.` | Does | Arguments |', '| - | - | - | - |', ...rows]);
}

function internals(current: string): string {
  const rows = Object.values<Internal>(INTERNALS).map(({ needs, lost, from, before }) => {
    const versions = from ? `From ${from}` : before ? `Before ${before}` : 'All';
    return `| ${lost} | ${needs.map((member) => `\`${member}\``).join(', ')} | ${versions} |`;
  });
  return withTable(current, 'internals', ['| Lost without it | Needs | Versions |', '| - | - | - |', ...rows]);
}

function withTable(current: string, name: string, lines: string[]): string {
  const [start, end] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
  return current.replace(new RegExp(`${start}[^]*${end}`), () => [start, lines.join('\n'), end].join('\n\n'));
}

const OUTPUTS: Record<string, (current: string) => string> = {
  'package.json': manifest,
  'extension/schemas/keybindings.schema.json': keybindingsSchema,
  'docs/commands.md': reference,
  'docs/architecture.md': internals,
};

async function main(): Promise<void> {
  for (const [file, generate] of Object.entries(OUTPUTS)) {
    const current = existsSync(file) ? readFileSync(file, 'utf8') : '';
    const wanted = await format(generate(current), { ...(await resolveConfig(file)), filepath: file });
    if (wanted === current) continue;
    if (process.argv.includes('--check')) {
      console.error(`${file} is out of date. Run: npm run generate`);
      process.exitCode = 1;
    } else {
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, wanted);
    }
  }
}

void main();
