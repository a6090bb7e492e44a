// Preloaded into pi. Keys and socket requests reach pi by different ways, so a test needs to know when the keys are in.
const fs = process.getBuiltinModule('node:fs');

const REQUEST = '\x1b[999z';
const { PI_TEST_RECEIPTS: file, KEY_DELAY_MS: delay } = process.env;
delete process.env.PI_TEST_RECEIPTS;

const { stdin } = process;
const emit = stdin.emit.bind(stdin);

function deliver(data) {
  String(data)
    .split(REQUEST)
    .forEach((keys, at) => {
      if (at > 0) setImmediate(() => fs.appendFileSync(file, '.'));
      if (keys) emit('data', keys);
    });
}

stdin.emit = (event, ...args) => {
  if (event !== 'data') return emit(event, ...args);
  if (delay) setTimeout(deliver, Number(delay), args[0]);
  else deliver(args[0]);
  return true;
};
