import { Crosshair } from 'lucide-react';
import type { ReactElement } from 'react';
import { FilePicker } from '../ui/FilePicker';
import { addTarget } from './add';
import { inputsOfFiles } from './fromFiles';

/** `DropAnywhere` handles the drop. */
export function TargetSlot({ label }: { label: string }): ReactElement {
  return (
    <span className="target-slot" title="Choose a dump of the target cluster, or drop one here">
      <FilePicker
        label={label}
        icon={Crosshair}
        look="small"
        picks="files"
        onPick={(files) => addTarget(inputsOfFiles(files))}
      />
    </span>
  );
}
