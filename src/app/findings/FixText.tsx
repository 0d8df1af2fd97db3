import type { ReactElement } from 'react';
import type { Prose } from '../../view/types';
import { Command } from '../ui/Command';
import { Sentence, Sentences } from '../ui/Prose';

interface Props {
  fix: { summary: Prose; commands: readonly string[]; caveats: readonly Prose[] };
}

export function FixText({ fix: { summary, commands, caveats } }: Props): ReactElement {
  return (
    <>
      <Sentence parts={summary} />
      {commands.length > 0 && <Command text={commands.join('\n')} />}
      <div className="fix-caveats column muted">
        <Sentences lines={caveats} />
      </div>
    </>
  );
}
