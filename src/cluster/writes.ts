// What a restore and a move both do in the target.

import type { KubeObject } from '../core/kube/object';
import { withoutValues } from '../core/kube/scrub';
import type { ApiResponse } from './client';
import { type ApiClient, isSuccess, refusalIn } from './client';
import type { Listener } from './events';

export async function createNamespace(name: string, client: ApiClient): Promise<void> {
  const response = await client.send('POST', '/api/v1/namespaces', {
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name },
  });
  if (!isSuccess(response) && response.status !== 409) throw refusalIn(response);
}

/** Every one of Cluster API's finalizers draws a remark on its name, and a paused class is never reconciled. */
const EXPECTED = /^metadata\.finalizers|this ClusterClass hasn't been successfully reconciled/;

export function tellWarnings({ warnings }: ApiResponse, object: KubeObject, listener: Listener): void {
  for (const text of warnings.filter((one) => !EXPECTED.test(one)))
    listener({
      type: 'warning',
      object,
      message: withoutValues(text, object),
      isFieldDropped: text.startsWith('unknown field'),
    });
}
