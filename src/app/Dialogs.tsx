import type { ReactElement } from 'react';
import { CompareDialog } from './compare/CompareDialog';
import { Proposal } from './compare/Proposal';
import { ExportDialog } from './export/ExportDialog';
import { SuggestDialog } from './findings/SuggestDialog';
import { ImportDialog } from './rules/ImportDialog';
import { PinsDialog } from './rules/PinsDialog';
import { PresetsDialog } from './rules/PresetsDialog';
import { EditDialog } from './sources/EditDialog';
import { SourcesDialog } from './sources/SourcesDialog';
import { useSession } from './store/session';

export function Dialogs(): ReactElement | null {
  const dialog = useSession((session) => session.dialog);
  switch (dialog?.name) {
    case undefined:
      return null;
    case 'sources':
      return <SourcesDialog />;
    case 'edit':
      return <EditDialog {...dialog} />;
    case 'import':
      return <ImportDialog initial={dialog.text ?? ''} />;
    case 'presets':
      return <PresetsDialog />;
    case 'pins':
      return <PinsDialog {...dialog} />;
    case 'compare':
      return <CompareDialog />;
    case 'suggest':
      return <SuggestDialog preview={(order) => <Proposal order={order} />} />;
    case 'share':
      return null;
    case 'export':
      return <ExportDialog />;
  }
}
