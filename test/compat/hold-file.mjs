// Plays a virus scanner: keeps a file open until 300 ms after a signal file appears, and prints what it then holds.
import fs from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';

const [file, opened, signal] = process.argv.slice(2);

const handle = fs.openSync(file, 'r');
fs.writeFileSync(opened, '');
while (!fs.existsSync(signal)) await delay(5);
await delay(300);
const content = fs.readFileSync(file);
fs.closeSync(handle);
fs.writeSync(1, content);
