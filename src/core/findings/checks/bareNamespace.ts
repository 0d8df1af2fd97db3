import { groupBy } from '../../util/collections';
import { say } from '../../util/prose';
import { shellCommand } from '../../util/shell';
import { ofMove } from '../context';
import { type Finding, findingOn } from '../finding';
import { accessTo, admits, identityUses, labelsFor, spellLabels } from '../namespaceAccess';

/** clusterctl creates namespaces without labels. Given a dump of the target, its findings replace these. */
export const bareNamespace = ofMove(({ graph }, context) => {
  const needs = identityUses(context).flatMap(({ user, reference: { to }, known }) =>
    to ? { user, identity: to, known, access: accessTo(to, graph.inventory) } : [],
  );
  return [...groupBy(needs, ({ user }) => graph.namespaceOf(user))].flatMap(([name, same]) => {
    const labels = labelsFor(
      same.map(({ access }) => access),
      name,
      same[0].known,
    );
    const wanted = spellLabels(labels);
    return same
      .filter(({ access }) => !admits(access, name, {}) && admits(access, name, labels))
      .map(
        ({ user, identity }): Finding =>
          findingOn(user, 'target-namespace', {
            severity: 'warning',
            related: [identity],
            chain: [[identity, user]],
            cause: `bare ${name}`,
            title: say`clusterctl creates the namespace ${name} without the labels that an identity needs`,
            message: say`${user} will get no credentials from ${identity}, unless the target's namespace has ${wanted.join(', ')}. Stock clusterctl creates it bare. A move or a restore by Move Order adds that.`,
            advice: say`Create the namespace in the target, and run this there: ${{ code: shellCommand('kubectl', 'label', 'namespace', name, ...wanted) }}`,
          }),
      );
  });
});
