import type { Json } from '../../core/manifest/json';
import { CLUSTER } from '../../core/manifest/kinds';
import type { KubeObject } from '../../core/manifest/object';
import { withoutValues } from '../../core/manifest/scrub';
import { tell } from '../output';
import { progressBar } from '../progress';
import { type Answer, type Api, ApiError, isSuccess, reasonIn } from './api';
import { allCreatedPatch, canPause, createBody, finishingPatch, isPaused, markOn } from './bodies';
import type { Item } from './items';
import { type Entry, isEnding, uidOf } from './states';
import type { Survey } from './survey';

/** Classes are unpaused after all else is finished, and Clusters after them. */
const rankOf = ({ item: { object } }: Entry): number => Number(canPause(object)) + Number(object.groupKind === CLUSTER);

const BEING_DELETED = 'somebody has deleted it in the target';

/** Carries out a survey, and keeps its entries' states true on the way. */
export class Writer {
  /** What is being done, for the message if it stops: "creating Secret/fleet/ca". */
  doing = 'starting';
  /** A Cluster whose unpausing was sent, and not answered. */
  inDoubt: Entry | undefined;
  /** The objects that lost a field. */
  readonly lossy: KubeObject[] = [];
  private current: Entry | undefined;
  private readonly uids = new Map<Item, string>();
  private readonly warnings = new Set<string>();

  constructor(
    private readonly api: Api,
    private readonly survey: Survey,
  ) {
    for (const { item, live } of survey.entries) this.uids.set(item, uidOf(live));
  }

  async write(keepsPaused: boolean): Promise<void> {
    const { entries, missingNamespaces } = this.survey;
    for (const name of missingNamespaces) await this.createNamespace(name);
    for (const [at, entry] of entries.entries()) {
      if (entry.state === 'missing') await this.create(entry);
      else if (entry.state !== 'reused') continue;
      tell(
        `${String(at + 1).padStart(String(entries.length).length)}/${entries.length} ${entry.state} ${entry.item.object.id}`,
      );
    }
    await this.finish(keepsPaused);
  }

  /** A server's message can quote the object that it is about. */
  masked(text: string): string {
    return this.current ? withoutValues(text, this.current.item.object) : text;
  }

  private begin(verb: string, entry: Entry): void {
    this.current = entry;
    this.doing = `${verb} ${entry.item.object.id}`;
  }

  private async createNamespace(name: string): Promise<void> {
    this.doing = `creating namespace ${name}`;
    const answer = await this.api.send('POST', '/api/v1/namespaces', {
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name },
    });
    if (!isSuccess(answer) && answer.status !== 409) throw new ApiError(reasonIn(answer));
    tell(`created namespace ${name}`);
  }

  private async create(entry: Entry): Promise<void> {
    const { item, collection, path } = entry;
    const { object } = item;
    this.begin('creating', entry);
    const answer = await this.api.send('POST', collection, createBody(item, this.uids));
    // Admission comes before the check for a namesake, so a repeat can be refused for other reasons too.
    const mayExist = answer.status === 409 || answer.mayBeRepeat;
    const live = isSuccess(answer) ? answer.body : mayExist ? await this.api.get(path) : undefined;
    const isOurs = isSuccess(answer) || (answer.mayBeRepeat && markOn(live, object) !== undefined);
    if (!uidOf(live) || (!isOurs && !item.isShared)) throw new ApiError(reasonIn(answer));
    this.uids.set(item, uidOf(live));
    Object.assign(entry, { live, state: isOurs ? 'created' : 'reused' });
    this.passOn(answer, entry);
    if (isOurs && canPause(object) && !isPaused(live, object))
      throw new ApiError('it was sent paused, but the target did not store it so. Pause it now');
  }

  /** Such as a field that the target's CRD does not know, and drops. */
  private passOn({ warnings }: Answer, { item: { object } }: Entry): void {
    if (warnings.some((warning) => warning.startsWith('unknown field'))) this.lossy.push(object);
    // Every one of Cluster API's finalizers draws a remark on its name.
    for (const warning of warnings.filter((one) => !one.startsWith('metadata.finalizers'))) {
      const key = `${object.groupKind} ${warning}`;
      if (!this.warnings.has(key)) tell(`warning: ${object.id}: ${this.masked(warning)}`);
      this.warnings.add(key);
    }
  }

  private async patch(verb: string, entry: Entry, patch: Json): Promise<void> {
    this.begin(verb, entry);
    const answer = await this.api.send('PATCH', entry.path, patch);
    if (!answer.mayBeRepeat) this.inDoubt = undefined;
    if (!isSuccess(answer)) throw new ApiError(reasonIn(answer));
    this.inDoubt = undefined;
    entry.live = answer.body;
    if (isEnding(entry.live)) throw new ApiError(BEING_DELETED);
  }

  /** Unpaused, a Cluster that waits to be deleted would have its machines destroyed. */
  private async prepareToUnpause(entry: Entry): Promise<void> {
    this.begin('unpausing', entry);
    entry.live = await this.api.get(entry.path);
    if (!entry.live || isEnding(entry.live)) throw new ApiError(BEING_DELETED);
    this.inDoubt = entry;
  }

  private async finish(keepsPaused: boolean): Promise<void> {
    const unfinished = this.survey.entries
      .filter(({ state }) => state === 'created')
      .sort((a, b) => rankOf(a) - rankOf(b));
    // The last of them to lose its mark says for all of them that nothing is left to create.
    const witness = unfinished.findLast(({ item }) => !item.isShared);
    if (witness) await this.patch('marking', witness, allCreatedPatch(witness.item, this.uids));
    const progress = progressBar('finishing', unfinished.length);
    try {
      for (const entry of unfinished) {
        const unpauses = canPause(entry.item.object) && !keepsPaused;
        if (unpauses && entry.item.object.groupKind === CLUSTER) await this.prepareToUnpause(entry);
        await this.patch(
          unpauses ? 'unpausing' : 'finishing',
          entry,
          finishingPatch(entry.item, this.uids, keepsPaused),
        );
        entry.state = 'finished';
        if (!unpauses) progress.advance();
        else {
          progress.clear();
          tell(`unpaused ${entry.item.object.id}`);
        }
      }
    } finally {
      progress.clear();
    }
  }
}
