import { Sandbox } from '../../test/support/sandbox';

const HOUR = 3_600_000;

const APP = `export interface Item {
  name: string;
  cents: number;
  quantity: number;
}

const FREE_SHIPPING_FROM = 5000;
const SHIPPING = 490;

export function total(items: Item[], discountPercent = 0): number {
  let sum = 0;
  for (const item of items) {
    sum += item.cents * item.quantity;
  }

  const discount = Math.round((sum * discountPercent) / 100);
  sum -= discount;

  if (sum < FREE_SHIPPING_FROM) {
    sum += SHIPPING;
  }

  return sum;
}

console.log(total([{ name: 'Notebook', cents: 1250, quantity: 2 }], 10));
`;

const README = `# Sample project

Type half a prompt in pi's terminal. Then press F1 and try the commands that start with "Pi:",
or select lines in src/app.ts, right-click, and choose "Send selection to pi".

The model is scripted, and everything here is deleted when \`npm start\` ends.
`;

/** A small project with a few past sessions, and a model that says what it was sent. */
export async function createSample(): Promise<Sandbox> {
  const sandbox = await Sandbox.create({ files: { 'src/app.ts': APP, 'README.md': README } });
  sandbox.writeSession({
    name: 'Shipping rules',
    messages: ['When is shipping free?', 'From 5000 cents, after the discount.'],
    modified: Date.now() - 2 * HOUR,
  });
  sandbox.writeSession({
    messages: ['Why does an empty cart cost 490?', 'total() adds shipping to any sum under the limit, even zero.'],
    modified: Date.now() - 26 * HOUR,
  });
  sandbox.model.defaultReply = ({ body, userTexts }) => {
    const quoted = (userTexts.at(-1) ?? '').slice(0, 2000).replace(/^/gm, '> ');
    return { text: `This is the scripted model ${body.model}. It received:\n\n${quoted}` };
  };
  return sandbox;
}
