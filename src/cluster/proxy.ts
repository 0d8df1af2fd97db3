import { BlockList, isIP } from 'node:net';
import { getProxyForUrl } from 'proxy-from-env';

/** The proxy that the environment asks for. As in kubectl, loopback is never proxied, and NO_PROXY may hold CIDRs. */
export function proxyFor(server: string): string | undefined {
  const host = new URL(server).hostname.replace(/^\[|\]$/g, '');
  const family = isIP(host) === 6 ? 'ipv6' : 'ipv4';
  const direct = new BlockList();
  for (const range of `127.0.0.0/8,::1/128,${process.env.NO_PROXY ?? process.env.no_proxy ?? ''}`.split(',')) {
    const [, address = '', bits] = /^\s*([\da-f.:]+)\/(\d{1,3})\s*$/i.exec(range) ?? [];
    const version = isIP(address);
    if (version && Number(bits) <= (version === 6 ? 128 : 32))
      direct.addSubnet(address, Number(bits), version === 6 ? 'ipv6' : 'ipv4');
  }
  return host === 'localhost' || (isIP(host) && direct.check(host, family))
    ? undefined
    : getProxyForUrl(server) || undefined;
}
