import type { ReactElement } from 'react';
import { CompareDialog } from './compare/CompareDialog';
import { Proposal } from './compare/Proposal';
import { ExportDialog } from './export/ExportDialog';
import { SuggestDialog } from './findings/SuggestDialog';
import { EditDialog } from './inputs/EditDialog';
import { InputsDialog } from './inputs/InputsDialog';
import { PictureButtons } from './picture/PictureButtons';
import { ReferencesDialog } from './references/ReferencesDialog';
import { ImportDialog } from './rules/ImportDialog';
import { PinsDialog } from './rules/PinsDialog';
import { PresetsDialog } from './rules/PresetsDialog';
import { SavedWorkList } from './saved/SavedWorkList';
import { ShareDialog } from './share/ShareDialog';
import { closeDialog, type DialogRequest, notify, useSession } from './store/session';
import { Boundary } from './ui/Boundary';

function Chosen({ dialog }: { dialog: DialogRequest }): ReactElement {
  const view = useSession((session) => session.view);
  switch (dialog.name) {
    case 'inputs':
      return <InputsDialog saved={<SavedWorkList />} />;
    case 'edit':
      return <EditDialog {...dialog} />;
    case 'import':
      return <ImportDialog initial={dialog.text ?? ''} />;
    case 'presets':
      return <PresetsDialog />;
    case 'references':
      return <ReferencesDialog kinds={dialog.kinds} />;
    case 'pins':
      return <PinsDialog {...dialog} />;
    case 'compare':
      return <CompareDialog />;
    case 'suggest':
      return <SuggestDialog preview={(order) => <Proposal order={order} />} />;
    case 'share':
      return <ShareDialog picture={view && view.totals.objects > 0 && <PictureButtons />} />;
    case 'export':
      return <ExportDialog initial={dialog.format ?? 'kindorder'} />;
  }
}

function giveUp(message: string): void {
  closeDialog();
  notify({ tone: 'refusal', lines: [[message], ['Your work is intact.']] });
}

export function Dialogs(): ReactElement | null {
  const dialog = useSession((session) => session.dialog);
  if (!dialog) return null;
  return (
    <Boundary what="The dialog" onCrash={giveUp}>
      <Chosen dialog={dialog} />
    </Boundary>
  );
}
