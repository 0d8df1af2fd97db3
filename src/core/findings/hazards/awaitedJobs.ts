import { POD_TEMPLATES } from '../../graph/table/kubernetes';
import { JOB } from '../../kube/kinds';
import { HELM_HOOK } from '../../lanes/annotations';
import type { StrategyName } from '../../lanes/options';
import { listAt } from '../../util/json';
import { say } from '../../util/prose';
import type { CheckContext } from '../context';
import { stallOf } from './blocking';
import type { OrderRisk } from './hazard';

/** Matches `kubectl wait job/NAME`, and the arguments `job NAME` of the common wait-for images. */
const NAMED_JOB = /\bjobs?(?:\.batch|-wr|-we)?[/\s]+([a-z\d][a-z\d.-]*)/g;

/** A workload whose init container waits for a Job, which the tool runs only once that workload is ready. */
export function awaitedJobRisks({ graph, planned }: CheckContext, lanes: StrategyName): OrderRisk[] {
  if (graph.inventory.ofKind(JOB).length === 0) return [];
  return [...POD_TEMPLATES].flatMap(([groupKind, template]) =>
    graph.inventory.ofKind(groupKind).flatMap((from) => {
      const stall = stallOf(from, lanes);
      if (!stall && lanes !== 'helm') return [];
      const containers = listAt(from.body, ...template, 'spec', 'initContainers');
      const words = containers.flatMap((one) => [...listAt(one, 'command'), ...listAt(one, 'args')]).join(' ');
      const jobs = Array.from(words.matchAll(NAMED_JOB), ([, name = '']) => graph.beside(from, JOB, name));
      const isSure = stall !== undefined || HELM_HOOK in from.annotations;
      return jobs.flatMap((to): OrderRisk[] =>
        to && planned.has(to) && planned.has(from) && from.kind !== 'CronJob'
          ? [
              {
                from,
                to,
                path: 'initContainers',
                severity: isSure ? 'error' : 'warning',
                outcome:
                  stall ?? `Helm waits for it first${isSure ? '' : ' if --wait is given'}, so the install times out.`,
                advice: say`Run ${to} earlier, or as an ordinary manifest beside ${from}.`,
                onlyAcrossLanes: true,
              },
            ]
          : [],
      );
    }),
  );
}
