/* global window, document, MutationObserver */
// Runs in VS Code's window. It times from a key's arrival there to the change on screen that answers it.
window.stopwatch = {
  /** `wanted` is the start of each of the quick pick's first labels, or a selector. Without it, any redraw of its list. */
  arm(wanted) {
    const labels = () =>
      [...document.querySelectorAll('.quick-input-list .monaco-list-row')]
        .filter((row) => row.checkVisibility())
        .sort((a, b) => a.dataset.index - b.dataset.index)
        .map((row) => row.querySelector('.label-name').textContent.replace(/\s+/g, ' ').trim());
    const isDone = (changes) => {
      if (!wanted) return changes.some(({ target }) => target.closest?.('.quick-input-list'));
      if (typeof wanted === 'string') return document.querySelector(wanted) !== null;
      const shown = labels();
      return wanted.every((label, index) => shown[index]?.startsWith(label));
    };
    this.key = undefined;
    this.result = new Promise((resolve, reject) => {
      const observer = new MutationObserver((changes) => {
        if (!this.key || !isDone(changes)) return;
        observer.disconnect();
        resolve(performance.now() - this.key.stamp);
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      setTimeout(() => reject(new Error(`Waited for ${JSON.stringify(wanted)}, and saw ${labels()}`)), 30_000);
    });
  },
};

window.addEventListener(
  'keydown',
  ({ timeStamp }) => (window.stopwatch.key = { stamp: timeStamp, time: Date.now() - (performance.now() - timeStamp) }),
  true,
);
