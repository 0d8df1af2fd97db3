import { FileUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { listed, plainText } from '../../core/util/prose';
import { namesOn } from '../store/awaited';
import { changeWorkspace, useWorkspace } from '../store/workspace';
import { Button } from '../ui/Button';
import { FilePicker } from '../ui/FilePicker';
import { add } from './add';
import { inputsOfFiles } from './fromFiles';
import { TargetSlot } from './TargetSlot';

/** After a reload, asks for the inputs that have not been loaded again yet. */
export function AwaitedInputs(): ReactElement | null {
  const awaited = useWorkspace((workspace) => workspace.awaited);
  const hasInputs = useWorkspace(({ inputs }) => inputs.length > 0);
  if (!hasInputs || awaited.length === 0) return null;
  const [sources, targets] = [namesOn('source', awaited), namesOn('target', awaited)];
  const names = [...sources, ...targets.map((name) => `the target ${name}`)];
  const them = names.length > 1 ? 'them' : 'it';
  return (
    <section className="callout continuing received" aria-label="Missing files">
      <p className="grow">
        <strong>This work also had {plainText(listed(names, 3))}.</strong> Open {them} again for the whole check.
      </p>
      <div className="row wrap">
        {sources.length > 0 && (
          <FilePicker
            label="Open files"
            icon={FileUp}
            look="small"
            picks="files"
            onPick={(files) => add(inputsOfFiles(files))}
          />
        )}
        {targets.length > 0 && <TargetSlot label="Open the target" />}
        <Button look="small" onClick={() => changeWorkspace({ awaited: [] })}>
          Go on without {them}
        </Button>
      </div>
    </section>
  );
}
