const TOKENS = [
  'surface',
  'raised',
  'canvas',
  'lane',
  'well',
  'line',
  'line-strong',
  'text',
  'muted',
  'accent',
  'accent-wash',
  'error',
  'error-wash',
  'warning',
  'warning-wash',
  'good',
] as const;

type Colours = Record<(typeof TOKENS)[number], string>;

/** The theme's colours and the requested hues, as plain values. */
export type Palette = Colours & { hues: ReadonlyMap<string, string> };

/** Only an element in the page can tell which side of `light-dark()` is in force. */
export function readPalette(hues: ReadonlySet<string>): Palette {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.style.setProperty('forced-color-adjust', 'none');
  probe.style.setProperty('transition', 'none', 'important');
  const colourOf = (color: string, hue = ''): string => {
    probe.style.color = color;
    probe.dataset.hue = hue;
    return getComputedStyle(probe).color;
  };
  const palette = {
    ...(Object.fromEntries(TOKENS.map((token) => [token, colourOf(`var(--${token})`)])) as Colours),
    hues: new Map([...hues].map((hue) => [hue, colourOf('', hue)])),
  };
  probe.remove();
  return palette;
}
