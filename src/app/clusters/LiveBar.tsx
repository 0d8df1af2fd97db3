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

function PausedFor(): ReactElement | null {
  const pausedAt = useFollowing((following) => following.pausedAt);
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  if (!pausedAt) return null;
  return (
    <span className="row live-clock" role="timer">
      <Timer size={14} aria-hidden /> Paused for {clockOf(now - pausedAt)}
    </span>
  );
}

/** Stands in for the verdict while a move runs. */
export function LiveBar({ progress: { phase, done, total, caption } }: { progress: Progress }): ReactElement {
  return (
    <section className="live row wrap" aria-label="The move">
      <strong role="status">A move is running</strong>
      <Phases phases={PHASES} current={phase} />
      <progress value={done} max={total} aria-label="This step" />
      <span className="live-count">{caption}</span>
      <PausedFor />
    </section>
  );
}
