import { Download } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { appPage } from '../store/appPage';
import { engine, messageOf } from '../store/engine';
import { Button } from '../ui/Button';
import { download } from '../ui/download';

export function Files({ withObjects, isReady }: { withObjects: boolean; isReady: boolean }): ReactElement {
  const [failure, setFailure] = useState<string>();
  const save = async (page?: Promise<string>): Promise<void> => {
    setFailure(undefined);
    try {
      download(await engine.workspaceFile(withObjects, await page));
    } catch (error) {
      setFailure(messageOf(error));
    }
  };
  return (
    <section className="column">
      <h3 className="eyebrow">File</h3>
      <div className="row wrap">
        <Button icon={Download} disabled={!isReady} onClick={() => save()}>
          Workspace file
        </Button>
        <Button icon={Download} disabled={!isReady} onClick={() => save(appPage())}>
          HTML snapshot
        </Button>
      </div>
      <p className="muted">
        Either opens when it is dropped on this page. A snapshot has the app inside, and also opens by itself, offline.
      </p>
      {failure && (
        <p className="callout error" role="alert">
          {failure}
        </p>
      )}
    </section>
  );
}
