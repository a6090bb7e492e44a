import type { Kit } from '../../kit';
import { tellOnce } from '../../kit/tell-once';

/** Tells the user, once for each version of pi, what does not work on it. Doctor lists it at any time. */
export function addLostFeatureNotice({ host }: Kit): void {
  host.on('settled', (reason) => {
    if (reason !== 'startup' && reason !== 'reload') return;
    const { piVersion, lost } = host.internals.report;
    const heading = `pi ${piVersion} has changed inside. Until Pi Palette is updated, you go without:`;
    const items = lost.map((text) => ({ key: `${piVersion} ${text}`, text }));
    tellOnce(host, 'losses-told.json', heading, items);
  });
}
