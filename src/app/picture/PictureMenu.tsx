import { ImageDown } from 'lucide-react';
import { type ReactElement, useId, useState } from 'react';
import { IconButton } from '../ui/Button';
import { PictureButtons } from './PictureButtons';

const TITLE = 'Save as a picture';

export function PictureMenu(): ReactElement {
  const id = useId();
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <IconButton label={TITLE} icon={ImageDown} quiet className="picture-opener" popoverTarget={id} />
      <div
        id={id}
        className="picture-menu"
        popover="auto"
        onBeforeToggle={({ newState }) => setIsOpen(newState === 'open')}
      >
        {isOpen && (
          <div className="column">
            <p>
              <strong>{TITLE}</strong>
              <br />
              <span className="muted">The plan as it is folded now, with every finding written out.</span>
            </p>
            <PictureButtons />
          </div>
        )}
      </div>
    </>
  );
}
