import { ChevronLeft, ChevronRight, Pause, Play, X } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { useAnswer } from '../store/latestAnswer';
import { useSession } from '../store/session';
import { Button, IconButton } from '../ui/Button';
import { Phases } from '../ui/Phases';

const FRAME_MS = 700;

/** Steps through the plan. The cards follow the frame that it puts in the store. */
export function Player({ onClose }: { onClose(): void }): ReactElement {
  const timeline = useAnswer((engine) => engine.timeline(), []) ?? [];
  const [asked, setAsked] = useState(0);
  const [isRunning, setIsRunning] = useState(false);
  const last = timeline.length - 1;
  const index = Math.min(asked, last);
  const frame = timeline[index];
  const isPlaying = isRunning && index < last;

  useEffect(() => {
    useSession.setState({ frame, shownFinding: undefined });
  }, [frame]);
  // Clears the player's frame on unmount, but not the frame of a live move.
  useEffect(() => () => useSession.setState((now) => (now.frame?.places ? now : { frame: undefined })), []);
  useEffect(() => {
    const timer = isPlaying ? setTimeout(() => setAsked(index + 1), FRAME_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isPlaying, index]);

  const goTo = (to: number): void => {
    setIsRunning(false);
    setAsked(Math.max(0, Math.min(to, last)));
  };
  const toggle = (): void => {
    if (index === last) setAsked(0);
    setIsRunning(!isPlaying);
  };
  return (
    <section
      className="canvas-bar player row"
      aria-label="Player"
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      <p className="player-caption" role="status">
        {frame?.caption}
      </p>
      <Button look="small" icon={isPlaying ? Pause : Play} autoFocus onClick={toggle}>
        {isPlaying ? 'Pause' : 'Play'}
      </Button>
      <IconButton label="Previous step" icon={ChevronLeft} quiet onClick={() => goTo(index - 1)} />
      <IconButton label="Next step" icon={ChevronRight} quiet onClick={() => goTo(index + 1)} />
      <input
        type="range"
        className="grow"
        aria-label="Step"
        aria-valuetext={frame?.caption}
        max={last}
        value={index}
        onChange={({ target }) => goTo(target.valueAsNumber)}
      />
      <Phases
        phases={[...new Set(timeline.map(({ phase }) => phase))]}
        current={frame?.phase}
        onChoose={(phase) => goTo(timeline.findIndex((one) => one.phase === phase))}
      />
      <IconButton label="Close the player" icon={X} quiet onClick={onClose} />
    </section>
  );
}
