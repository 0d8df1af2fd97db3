import { Copy, Pencil, Trash2 } from 'lucide-react';
import { type FormEvent, type KeyboardEvent, type ReactElement, useState } from 'react';
import { counted } from '../../core/util/prose';
import { useOrderChoices } from '../store/choices';
import { editInTurn, reportFailure } from '../store/engine';
import { useHostPresets } from '../store/hostPresets';
import { orderFileNow, settingsOfWholeOrder, useOrderFile } from '../store/order';
import {
  bringBack,
  chooseSavedPreset,
  deletePreset,
  duplicatePreset,
  renamePreset,
  type SavedPreset,
  savePreset,
  useSavedPresets,
} from '../store/savedPresets';
import { closeDialog } from '../store/session';
import { Button, IconButton } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { describeLanes, describeTies } from './wording';

interface NameFormProps {
  label: string;
  initial: string;
  action(name: string): string;
  onSubmit(name: string): void;
  onCancel?(): void;
}

function NameForm({ label, initial, action, onSubmit, onCancel }: NameFormProps): ReactElement {
  const [name, setName] = useState(initial);
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    onSubmit(name.trim());
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || !onCancel) return;
    // Otherwise Escape would close the whole dialog.
    event.preventDefault();
    onCancel();
  };
  return (
    <form className="row grow" onSubmit={submit} onKeyDown={onKeyDown}>
      <input
        className="input"
        aria-label={label}
        placeholder={label}
        // biome-ignore lint/a11y/noAutofocus: the form appears because the user asked for it
        autoFocus
        data-autofocus
        maxLength={80}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <Button look="primary" type="submit" disabled={!name.trim()}>
        {action(name.trim())}
      </Button>
    </form>
  );
}

const gistOf = ({ order, lanes }: Omit<SavedPreset, 'name'>): string =>
  `${counted(order.first.length + order.last.length, 'rule')}; ${describeTies(order.tieBreak)}; ${describeLanes(lanes)}`;

export function PresetsDialog(): ReactElement {
  const { lanes, ...order } = useOrderFile();
  const hostFaults = useHostPresets(({ faults }) => faults);
  const { presets, lost, fault: storageFault } = useSavedPresets();
  const { choose } = useOrderChoices();
  const [fault, setFault] = useState<string>();
  const [renaming, setRenaming] = useState<string>();
  /** The preset that was just renamed, whose button takes the focus back from the form. */
  const [renamed, setRenamed] = useState<string>();
  /** The preset that was just deleted, whose restore button takes the focus. */
  const [deleted, setDeleted] = useState<string>();
  const attempt = (failure: string | undefined, onSuccess?: () => void): void => {
    setFault(failure);
    setRenamed(undefined);
    setDeleted(undefined);
    if (!failure) onSuccess?.();
  };
  const save = (name: string): void => {
    editInTurn(() => {
      const { lanes: latestLanes, ...latest } = orderFileNow();
      const preset = { name, order: latest, lanes: latestLanes };
      attempt(savePreset(preset), () => chooseSavedPreset(preset));
    }).catch(reportFailure);
  };
  const endRenaming = (name: string): void => {
    setRenaming(undefined);
    setRenamed(name);
  };
  const rename = (from: string, to: string): void =>
    attempt(renamePreset(from, to), () => {
      endRenaming(to);
      if (order.name === from) chooseSavedPreset({ name: to, order, lanes });
    });
  const use = (preset: SavedPreset): void => {
    choose(settingsOfWholeOrder({ ...preset.order, name: preset.name, lanes: preset.lanes }));
    closeDialog();
  };
  const exists = (name: string): boolean => presets.some((preset) => preset.name === name);
  return (
    <Dialog title="Your presets" onClose={closeDialog}>
      <p className="muted">A preset is kept in this browser only. The current order has {gistOf({ order, lanes })}.</p>
      <div className="row">
        <NameForm
          label="Name for the current order"
          initial={order.name ?? ''}
          action={(name) => (exists(name) ? 'Overwrite' : 'Save')}
          onSubmit={save}
        />
      </div>
      {(fault ?? storageFault) && (
        <p className="callout error" role="alert">
          {fault ?? storageFault}
        </p>
      )}
      {presets.length > 0 && (
        <ul className="list-box">
          {presets.map((preset) => {
            const { name } = preset;
            return (
              <li key={name} className="row">
                {renaming === name ? (
                  <NameForm
                    label="New name"
                    initial={name}
                    action={() => 'Rename'}
                    onSubmit={(to) => rename(name, to)}
                    onCancel={() => endRenaming(name)}
                  />
                ) : (
                  <>
                    <div className="grow">
                      <p className="ellipsis">
                        <strong>{name}</strong>
                      </p>
                      <p className="muted">{gistOf(preset)}</p>
                    </div>
                    <Button look="small" aria-label={`Use ${name}`} onClick={() => use(preset)}>
                      Use
                    </Button>
                    <IconButton
                      label={`Rename ${name}`}
                      icon={Pencil}
                      quiet
                      autoFocus={renamed === name}
                      onClick={() => setRenaming(name)}
                    />
                    <IconButton
                      label={`Duplicate ${name}`}
                      icon={Copy}
                      quiet
                      onClick={() => attempt(duplicatePreset(preset))}
                    />
                    <IconButton
                      label={`Delete ${name}`}
                      icon={Trash2}
                      quiet
                      onClick={() => attempt(deletePreset(name), () => setDeleted(name))}
                    />
                  </>
                )}
              </li>
            );
          })}
        </ul>
      )}
      <div role="status" className="column">
        {lost.map((one) => (
          <p key={one.id}>
            {one.how} <strong>{one.preset.name}</strong>.{' '}
            <button
              type="button"
              className="link"
              // biome-ignore lint/a11y/noAutofocus: the button that had the focus went with the preset
              autoFocus={one.preset.name === deleted}
              onClick={() => attempt(bringBack(one))}
            >
              {one.how === 'Deleted' ? 'Bring it back' : 'Bring the earlier one back'}
            </button>
          </p>
        ))}
      </div>
      {hostFaults.map(({ message }) => (
        <p key={message} className="callout">
          A file of this site's presets was left out. {message}
        </p>
      ))}
    </Dialog>
  );
}
