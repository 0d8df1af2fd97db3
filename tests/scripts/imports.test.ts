import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../support/scratch';

it('the rules for imports refuse what they do not allow, and nothing else', () => {
  const allowed = {
    'src/core/graph/a.ts': "import { a } from '../kube/a'; import { b } from 'fflate';",
    'src/cli/a.ts': "import { a } from '../core';",
    'src/cli/yamlThread.ts': "import { a } from '../core/input/batch';",
    'src/app/list/a.ts': "import type { A } from '../../view/types';",
  };
  const refused = {
    'src/core/util/b.ts': "import type { A } from '../kube/a';",
    'src/core/kube/b.ts': "export { a } from '../graph/a';",
    'src/cli/b.ts': "await import('../core/graph/a');",
    'src/cli/c.ts': "import { a } from '../core/input/batch';",
    'src/cluster/index.ts': "export { a } from '../core/analysis/a';",
    'src/app/list/b.ts': "import { a } from '../../view/types';",
    'src/app/list/c.ts': "import { a } from '../rules/a';",
    'src/app/list/d.ts': "import { a } from '@xyflow/react';",
    'src/elsewhere/b.ts': '',
  };
  const cwd = scratchFolder({ ...allowed, ...refused });
  const { status, stdout } = spawnSync(process.execPath, [resolve('scripts/check-imports.mjs')], { cwd });
  expect(`${stdout}`.match(/^src[^:]+/gm).sort()).toEqual(Object.keys(refused).sort());
  expect(status).toBe(1);
});
