import { CircleHelp } from 'lucide-react';
import type { ReactElement } from 'react';
import type { MixUp } from '../../view/types';
import { changeWorkspace, useWorkspace } from '../store/workspace';
import { Button } from '../ui/Button';
import { FollowLink, Sentence } from '../ui/Prose';
import './emergency.css';

function makeTarget(ids: readonly string[]): void {
  const { inputs } = useWorkspace.getState();
  changeWorkspace({ inputs: inputs.map((input) => ({ ...input, isTarget: ids.includes(input.id) || undefined })) });
}

/** Asks which cluster is the source, since nothing can be judged before that is known. */
export function WhichIsWhich({ mixUp: { title, message, advice, answers } }: { mixUp: MixUp }): ReactElement {
  // The sides of live clusters and of a shared plan cannot be swapped.
  const areFixed = useWorkspace(({ inputs }) => inputs.some(({ isLive, isCutDown }) => isLive || isCutDown));
  const offered = areFixed ? [] : answers;
  return (
    <section className="callout error emergency row wrap" role="alert">
      <CircleHelp size={20} aria-hidden />
      <div className="emergency-text">
        <FollowLink value={undefined}>
          <Sentence parts={title} />
          <Sentence parts={offered.length > 0 ? message : [...message, ' ', ...advice]} />
        </FollowLink>
      </div>
      <div className="answers row wrap">
        {offered.map(({ label, targetIds }) => (
          <Button key={label} look="small" onClick={() => makeTarget(targetIds)}>
            {label}
          </Button>
        ))}
      </div>
    </section>
  );
}
