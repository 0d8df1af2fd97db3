import type { MoveMark } from '../clusterctl/marks';
import { findingsOfMutators } from '../findings/afterMutators';
import type { KubeObject, Manifest } from '../kube/object';
import { versionOf } from '../kube/object';
import { runTransforms } from '../mutate/run';
import type { Transform } from '../mutate/transform';
import { sameData } from '../util/json';
import type { Settings } from '../workspace/settings';
import type { Analysis } from './analysis';
import { analyse } from './analysis';
import type { Input } from './input';
import { combine } from './input';
import { objectsForTarget, withMutation } from './mutation';
import { faultInSettings } from './staleSettings';

export interface LiveOptions {
  settings: Settings;
  /** The mutators and plugins for these objects. */
  transformsFor(analysis: Analysis, toNamespace: string | undefined): Promise<Transform[]>;
  /** Called if the chosen Clusters are not in the first plan. Later plans may lack them, as they have moved. */
  onBadChoice?(fault: string): void;
}

export const inputOfManifests = (manifests: Manifest[]): Input =>
  combine(new Map([['cluster', [{ manifests, problems: [], skipped: [] }]]]));

/** Plans the source once for each round of a move. Results are cached, so a plugin sees each resourceVersion once. */
export class LivePlanner {
  private readonly results = new Map<string, KubeObject>();
  private hasPlanned = false;

  constructor(private readonly options: LiveOptions) {}

  async plan(
    manifests: Manifest[],
    { clusters, toNamespace }: Pick<MoveMark, 'clusters' | 'toNamespace'>,
  ): Promise<Analysis> {
    const analysis = analyse(inputOfManifests(manifests), { ...this.options.settings, lanes: 'move', clusters });
    const fault = this.hasPlanned ? undefined : faultInSettings(analysis);
    if (fault) this.options.onBadChoice?.(fault);
    this.hasPlanned = true;
    const objects = objectsForTarget(analysis);
    const keyOf = ({ uid, body }: KubeObject): string => `${uid} ${versionOf(body)}`;
    const transforms = await this.options.transformsFor(analysis, toNamespace);
    const run = await runTransforms(
      objects.filter((one) => !this.results.has(keyOf(one))),
      transforms,
    );
    if (run.failure) return withMutation(analysis, { ...run, findings: [] });
    for (const [object, result] of run.results) if (transforms.length > 0) this.results.set(keyOf(object), result);
    const resultOf = (object: KubeObject): KubeObject => {
      const result = this.results.get(keyOf(object));
      return result && !sameData(result.body, object.body) ? { ...result, index: object.index } : object;
    };
    const results = new Map(objects.map((object) => [object, resultOf(object)]));
    return withMutation(analysis, {
      changes: run.changes,
      results,
      findings: findingsOfMutators(results, analysis.review.context),
    });
  }
}
