import { describe, expect, it } from 'vitest';
import { redacted } from '../../../src/core/kube/redact';
import { object } from '../../support/builders';
import { read } from '../../support/planning';

const MASK = '••••••••';
const manifest = (body) => read(JSON.stringify(body)).manifests[0];

describe('masking', () => {
  it("hides a Secret's values and every copy of them, and leaves the original whole", () => {
    const annotations = {
      'kubectl.kubernetes.io/last-applied-configuration': 'hunter2',
      copy: '{"data": {"k": "hunter2"}}',
      team: 'a',
    };
    const body = object('Secret/ns/a', { annotations, data: { k: 'hunter2' }, stringData: 'hunter2' });
    const secret = manifest(body);
    expect(redacted(secret)).toEqual(
      object('Secret/ns/a', {
        annotations: { 'kubectl.kubernetes.io/last-applied-configuration': MASK, copy: MASK, team: 'a' },
        data: { k: MASK },
        stringData: MASK,
      }),
    );
    expect(secret.body).toEqual(body);
  });

  it('hides a copy that was left unquoted, and so read as a mapping', () => {
    const secret = manifest(object('Secret/ns/a', { annotations: { copy: { data: { k: 'hunter2' }, toString: 1 } } }));
    expect(redacted(secret).metadata.annotations).toEqual({ copy: MASK });
  });

  it("shows a ConfigMap's values, without managedFields", () => {
    const body = object('ConfigMap/ns/a', { data: { k: 'v' } });
    expect(redacted(manifest({ ...body, metadata: { ...body.metadata, managedFields: [{}] } }))).toEqual(body);
  });
});
