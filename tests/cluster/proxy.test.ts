import { afterEach, expect, it, vi } from 'vitest';
import { proxyFor } from '../../src/cluster/proxy';

const PROXY = 'http://proxy.invalid:3128';

afterEach(() => vi.unstubAllEnvs());

it.each([
  ['api.example.invalid', '', true],
  ['api.example.invalid', 'other.invalid', true],
  ['api.example.invalid', 'other.invalid, api.example.invalid', false],
  ['api.example.invalid', '.example.invalid', false],
  ['api.example.invalid', 'example.invalid', false],
  ['api.example.invalid', 'ample.invalid', true],
  ['api.example.invalid', 'example.invalid:443', true],
  ['api.example.invalid', 'example.invalid:6443', false],
  ['api.example.invalid', '*', false],
  ['192.0.2.7', '192.0.2.0/24', false],
  ['192.0.2.7', '198.51.100.0/24', true],
  ['[2001:db8::7]', '2001:db8::/32', false],
  ['localhost', '', false],
  ['127.0.0.2', '', false],
  ['[::1]', '', false],
])('as in kubectl, %s with NO_PROXY=%j is proxied: %s', (host, exceptions, isProxied) => {
  const variables = { HTTPS_PROXY: PROXY, https_proxy: '', NO_PROXY: exceptions, no_proxy: '' };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  expect(proxyFor(`https://${host}:6443`)).toBe(isProxied ? PROXY : undefined);
});
