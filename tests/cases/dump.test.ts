import { it } from 'vitest';
import { caseFolders, caseInput, describeCases, hasCase } from '../support/cases';
import { report } from '../support/planning';

// `report` fails unless the dump of its input has the same plan and findings. The other families go through it elsewhere.
describeCases('a dump plans like the whole objects', () => {
  it.each(['delete', 'reports-2', 'move/upstream', 'move/random', 'move/edge'])('in %s', (family) => {
    for (const name of caseFolders(family)) if (hasCase(family, name, 'input.yaml')) report(caseInput(family, name));
  });
});
