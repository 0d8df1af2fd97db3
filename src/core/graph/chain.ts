import type { KubeObject } from '../kube/object';
import { type Prose, say } from '../util/prose';
import type { Link } from './link';

const SHOWN_LINKS = 8;

/** Follows the links that set an object's lane: "A ← B (ownerReference) ← C (soft)". */
export function describeChain(object: KubeObject, decisive: (object: KubeObject) => Link | undefined): Prose {
  const chain = say`${object}`;
  let link = decisive(object);
  for (let shown = 0; link && shown < SHOWN_LINKS; shown++) {
    chain.push(...say` ← ${link.to} (${link.type === 'reference' ? { code: link.evidence } : link.type})`);
    link = decisive(link.to);
  }
  return link ? [...chain, ' ← …'] : chain;
}
