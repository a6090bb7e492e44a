// Mocha's usual output, and the counts for the table in a file.
const fs = process.getBuiltinModule('node:fs');
const { reporters } = module.require('mocha');

module.exports = class extends reporters.Spec {
  constructor(runner, options) {
    super(runner, options);
    const failed = new Set();
    runner.on('fail', ({ title }) => failed.add(title));
    runner.once('end', () => {
      const result = { passed: this.stats.passes, total: runner.total, failed: [...failed] };
      fs.writeFileSync(process.env.COMPAT_RESULT, JSON.stringify(result));
    });
  }
};
