import { Timer } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { useFollowing } from '../store/following';
import type { Progress } from '../store/presence';
import { Phases } from '../ui/Phases';
import './clusters.css';

const PHASES = ['pause', 'create', 'delete', 'unpause'] as const;

export function clockOf(milliseconds: number): string {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** After this long without progress, the bar says that the move is waiting. */
const QUIET_MS = 8000;

function headlineOf({ phase, isGoingBack, wave, outcome }: Progress, isQuiet: boolean): string {
  if (isGoingBack) return 'The move is being taken back';
  if (wave)
    return `Wave ${wave.number} of ${wave.of} ${outcome === 'moved' ? 'has moved' : isQuiet ? 'is waiting' : 'is moving'}`;
  // People pause Clusters for other reasons too.
  if (phase === 'pause') return 'A move may be starting';
  return isQuiet ? 'The move is waiting' : 'A move is running';
}

/** Stands in for the verdict while a move runs. */
export function LiveBar({ progress }: { progress: Progress }): ReactElement {
  const { phase, done, total, caption, isGoingBack } = progress;
  const { pausedAt, activeAt } = useFollowing();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <section className="live row wrap" aria-label="The move">
      <strong role="status">{headlineOf(progress, now - activeAt > QUIET_MS)}</strong>
      {!isGoingBack && <Phases phases={PHASES} current={phase} />}
      <progress value={done} max={total} aria-label="This step" />
      <span className="live-count">{caption}</span>
      {pausedAt && !progress.outcome && (
        <span className="row live-clock" role="timer">
          <Timer size={14} aria-hidden /> Paused for {clockOf(now - pausedAt)}
        </span>
      )}
    </section>
  );
}
