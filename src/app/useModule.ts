import { useEffect, useState } from 'react';

import { useSession } from './store/session';

/** A part of the app, fetched when it is first wanted. Suspense would hold it back for 300 ms after it arrives. */
export function useModule<T>(load: () => Promise<T>, isWanted: boolean): T | undefined {
  const [module, setModule] = useState<T>();
  useEffect(() => {
    if (!isWanted) return;
    load().then(setModule, () => useSession.setState({ unfetched: true }));
  }, [load, isWanted]);
  return module;
}
