const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Handles each terminating signal once, so a second Ctrl-C exits. Returns a function that stops listening. */
export function onInterrupt(handle: (signal: NodeJS.Signals) => void): () => void {
  for (const signal of SIGNALS) process.once(signal, handle);
  return () => {
    for (const signal of SIGNALS) process.off(signal, handle);
  };
}
