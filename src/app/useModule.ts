import { useEffect, useState } from 'react';
import { notify } from './store/session';

/** A part of the app, fetched when it is first wanted. Suspense would hold it back for 300 ms after it arrives. */
export function useModule<T>(load: () => Promise<T>, isWanted: boolean): T | undefined {
  const [module, setModule] = useState<T>();
  useEffect(() => {
    if (!isWanted) return;
    load().then(setModule, () =>
      notify({
        tone: 'refusal',
        lines: [['Part of this page could not be fetched. Check the connection, and reload.']],
      }),
    );
  }, [load, isWanted]);
  return module;
}
