import { idOf, type KubeObject } from '../kube/object';
import { cached, lazy, sortedBy } from '../util/collections';
import type { Placement } from './directory';
import { type Address, Directory } from './directory';
import { guessedReferences } from './guessedReferences';
import { ImpliedReferences } from './impliedReferences';
import type { Inventory } from './inventory';
import { isLink, type Link, type Owner } from './link';
import { predictOwners } from './predictedOwners';
import { findProducers } from './producers';
import type { Reference } from './reference';
import { tableReferences } from './tableReferences';

export interface GraphOptions extends Placement {
  /** Has an effect only on input without uids. */
  predictOwners: boolean;
}

const ownerPath = (index: number): string => `metadata.ownerReferences[${index}]`;
/** Shares one path string for each index, to save memory on large inputs. */
const OWNER_PATHS = new Map<number, string>();
const NO_REFERENCES: readonly Reference[] = [];

/** Owners and references between the loaded objects, each with its evidence. References are read on demand. */
export class Graph extends Directory {
  /** The input has no uids, and its owners are those that controllers would set. */
  readonly isPredicted: boolean;
  private readonly implied = new ImpliedReferences(this);
  private readonly references: (readonly Reference[] | undefined)[];
  private readonly owners: (Owner[] | undefined)[];
  private readonly predictions = lazy(() =>
    predictOwners(this.inventory.objects.flatMap((object) => this.referencesOf(object))),
  );
  private readonly labellers = lazy(() => {
    const references = sortedBy(this.inventory.objects, ({ id }) => id).flatMap((object) => this.referencesOf(object));
    return new Map(references.filter(({ rule }) => rule?.addsLabel).map((reference) => [reference.to, reference]));
  });
  private readonly producers = lazy(() => findProducers(this, (object) => this.referencesOf(object)));

  constructor(inventory: Inventory, options: GraphOptions) {
    super(inventory, options);
    this.isPredicted = options.predictOwners && !inventory.hasUids;
    this.references = new Array(inventory.objects.length);
    this.owners = new Array(inventory.objects.length);
  }

  referencesOf(object: KubeObject): readonly Reference[] {
    let references = this.references[object.index];
    if (!references) {
      const stated = tableReferences(object, this);
      const guessed = guessedReferences(object, this).filter(
        ({ path }) => !stated.some((known) => known.path === path),
      );
      // Unlike a spread, `concat` allocates no spare capacity, which adds up over many short lists.
      references = stated.concat(this.implied.of(object, stated), guessed);
      this.references[object.index] = references.length > 0 ? references : NO_REFERENCES;
    }
    return references;
  }

  /** Unlike `flatMap`, this allocates no list for each object. */
  referencesAmong(objects: readonly KubeObject[], test: (reference: Reference) => boolean): Reference[] {
    const found: Reference[] = [];
    for (const object of objects) for (const one of this.referencesOf(object)) if (test(one)) found.push(one);
    return found;
  }

  /** ownerReferences match by uid alone. Only where the input has no uids at all do they match by name. */
  ownersOf(object: KubeObject): readonly Owner[] {
    if (object.ownerReferences.length === 0) return (this.isPredicted && this.predictions().get(object)) || [];
    const owners = this.owners[object.index] ?? this.statedOwnersOf(object);
    this.owners[object.index] = owners;
    return owners;
  }

  private statedOwnersOf(object: KubeObject): Owner[] {
    return object.ownerReferences.map((reference, index): Owner => {
      const to = this.inventory.hasUids
        ? this.inventory.withUid(reference.uid)
        : this.beside(object, reference.groupKind, reference.name);
      return to ? { to, type: 'ownerReference', evidence: cached(OWNER_PATHS, index, ownerPath) } : { to, reference };
    });
  }

  /** The reference whose controller will put a move label on the object. A dump shows the label itself. */
  labellerOf(object: KubeObject): Reference | undefined {
    return this.isPredicted ? this.labellers().get(object) : undefined;
  }

  /** The loaded object whose controller will create what is at that address. */
  producerOf({ groupKind, namespace, name }: Address): KubeObject | undefined {
    return this.producers().get(idOf(groupKind, namespace, name));
  }

  /** Everything loaded that the object needs: its owners, then what it refers to. */
  linksOf(object: KubeObject): Link[] {
    const links = this.ownersOf(object).filter(isLink);
    for (const { to, path } of this.referencesOf(object)) {
      if (to) links.push({ to, type: 'reference', evidence: path });
    }
    return links;
  }
}
