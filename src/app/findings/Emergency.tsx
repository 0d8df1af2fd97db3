import { OctagonAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { listed, plainText } from '../../core/util/prose';
import type { TargetView } from '../../view/types';
import { showMoment, useClusters } from '../store/clusters';
import { useWorkspace } from '../store/workspace';
import { Button } from '../ui/Button';
import { FollowLink, Sentence } from '../ui/Prose';
import { openProblem } from './openProblem';
import './emergency.css';

export function Emergency({ problem }: { problem: NonNullable<TargetView['emergency']> }): ReactElement {
  const isTwice = problem.code === 'managed-twice';
  const isLive = useWorkspace(({ inputs }) => inputs.some(({ isLive }) => isLive));
  return (
    <section className={`callout error emergency row wrap ${isTwice ? 'loud' : ''}`} role="alert">
      <OctagonAlert size={isTwice ? 26 : 20} aria-hidden />
      <div className="emergency-text">
        <FollowLink value={undefined}>
          <Sentence parts={problem.title} />
          <Sentence parts={problem.message} />
        </FollowLink>
      </div>
      <div className="row wrap">
        <Button look="small" onClick={() => openProblem(problem)}>
          What to do
        </Button>
        {isTwice && !isLive && (
          <Button look="small" onClick={() => showMoment('after')}>
            The source's dump is from before the move
          </Button>
        )}
      </div>
    </section>
  );
}

/** In the After view the source is an old dump, so only this banner can show that a Cluster runs twice. */
export function RunningAgain(): ReactElement | null {
  const names = useClusters(({ runningTwice }) => runningTwice);
  if (names.length === 0) return null;
  return (
    <section className="callout error emergency row wrap" role="alert">
      <OctagonAlert size={20} aria-hidden />
      <div className="emergency-text">
        <p>Both clusters are running {plainText(listed(names, 3))} just now</p>
        <p>This view has the source as it was before the move.</p>
      </div>
      <Button look="small" onClick={() => showMoment('before')}>
        Show both as they are
      </Button>
    </section>
  );
}
