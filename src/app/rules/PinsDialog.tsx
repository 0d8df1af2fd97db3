import type { ReactElement } from 'react';
import type { Prose } from '../../view/types';
import { closeDialog } from '../store/session';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Sentences } from '../ui/Prose';

interface Props {
  caption: Prose[];
  pins: string[];
  accept(): void;
}

export function PinsDialog({ caption, pins, accept }: Props): ReactElement {
  const confirm = (): void => {
    accept();
    closeDialog();
  };
  const footer = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button look="primary" data-autofocus onClick={confirm}>
        Add the rules
      </Button>
    </>
  );
  return (
    <Dialog title={`That place takes ${pins.length} more rules`} onClose={closeDialog} footer={footer}>
      <Sentences lines={caption.slice(0, 1)} />
      <p>Its neighbours have no rules of their own, so these are pinned to keep everything else where it is:</p>
      <ul className="row wrap">
        {pins.map((pin) => (
          <li key={pin} className="chip">
            {pin}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
