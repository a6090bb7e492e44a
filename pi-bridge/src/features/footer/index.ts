import type { ThemeColor } from '@earendil-works/pi-coding-agent';
import { stripVTControlCharacters } from 'node:util';
import { type FooterFacts, RestyledFooter } from '../../host/internals/footer';
import { watchForPackage } from '../../host/packages/overlapping';
import type { Kit } from '../../kit';

const PROVIDER_COLOURS: ThemeColor[] = ['accent', 'success', 'mdLink', 'mdHeading', 'syntaxKeyword', 'syntaxString'];

/** The same provider always gets the same colour. */
function colourOf(provider: string): ThemeColor {
  const sum = Buffer.from(provider).reduce((total, byte) => total + byte, 0);
  return PROVIDER_COLOURS[sum % PROVIDER_COLOURS.length] ?? 'accent';
}

/** pi's second line is its figures, a gap, then `(provider) model • level`, which a narrow terminal cuts short. */
function colourModel(lines: string[], { theme, model, thinking }: FooterFacts): string[] {
  const [, left, styled] = /^(.*? {2,})(.*)$/.exec(lines[1] ?? '') ?? [];
  if (left === undefined || styled === undefined) return lines;
  let rest = stripVTControlCharacters(styled);
  const take = (part: string): string => {
    const taken = rest.startsWith(part) || part.startsWith(rest) ? rest.slice(0, part.length) : '';
    rest = rest.slice(taken.length);
    return taken;
  };
  const right = [
    theme.fg('dim', take(`(${model.provider}) `)),
    theme.fg(colourOf(model.provider), take(model.id)),
    theme.fg('dim', take(' • ')),
    theme.getThinkingBorderColor(thinking)(take(thinking === 'off' ? 'thinking off' : thinking)),
    theme.fg('dim', rest),
  ];
  return lines.with(1, left + right.join(''));
}

export function addFooter(kit: Kit): void {
  const { host, switches } = kit;
  // That package draws its own footer.
  const supiExtrasIsLoaded = watchForPackage(kit, 'supi-extras');
  const footer = new RestyledFooter(host, colourModel);
  const update = (): void => {
    if (!host.isLive) return;
    if (isOn() && !supiExtrasIsLoaded()) footer.show();
    else footer.hide();
  };
  const isOn = switches.add({
    id: 'footer',
    label: 'Coloured footer',
    description: "The model and thinking level in the theme's colours",
    byDefault: false,
    onChange: update,
  });
  host.onPi('session_start', update);
}
