// Preloaded into every measured pi, with or without the bridge. It answers one request on each connection.
const net = require('node:net');
const { stripVTControlCharacters } = require('node:util');

const now = () => performance.timeOrigin + performance.now();
let writes = [];
let keyTime;
let onWrite;
let loopDelay;

const { write } = process.stdout;
process.stdout.write = function (text, ...rest) {
  writes.push({ text, time: now() });
  onWrite?.();
  return write.call(this, text, ...rest);
};

const { emit } = process.stdin;
process.stdin.emit = function (event, ...rest) {
  if (event === 'data') keyTime = now();
  return emit.call(this, event, ...rest);
};

const requests = {
  forget() {
    writes = [];
  },

  /** When pi first wrote something that matches, as it is or without escape sequences. */
  async shown(source) {
    const pattern = new RegExp(source);
    for (let index = 0; ; index++) {
      if (index === writes.length) await new Promise((resolve) => (onWrite = resolve));
      const { text, time } = writes[index];
      if (pattern.test(text) || pattern.test(stripVTControlCharacters(String(text)))) {
        return { time, sinceKey: time - keyTime, sinceStart: time - performance.timeOrigin };
      }
    }
  },

  cpuMs() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },

  watchLoop() {
    loopDelay = require('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 });
    loopDelay.enable();
  },

  longestHoldMs() {
    loopDelay.disable();
    return loopDelay.max / 1e6;
  },

  async idle(duration) {
    const { createHook, executionAsyncResource } = require('node:async_hooks');
    let timers = 0;
    let own;
    const before = () => {
      const resource = executionAsyncResource();
      if (resource !== own && resource.constructor === own.constructor) timers++;
    };
    const hook = createHook({ before }).enable();
    await new Promise((resolve) => (own = setTimeout(resolve, duration)));
    hook.disable();
    return { timers, megabytes: process.memoryUsage.rss() / 1e6 };
  },
};

const server = net.createServer((socket) =>
  socket.once('data', async (data) => {
    const [name, argument] = JSON.parse(data);
    socket.end(JSON.stringify((await requests[name](argument)) ?? null));
  }),
);
server.listen(process.env.BENCH_PROBE).unref();
// The programs that pi starts are not measured.
delete process.env.NODE_OPTIONS;
