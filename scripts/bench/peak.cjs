// Loaded into a measured process, to tell its peak resident size in kB on a descriptor of its own.
if (require('node:worker_threads').isMainThread)
  process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));
