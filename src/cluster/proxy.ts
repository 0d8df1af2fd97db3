import { BlockList, isIP } from 'node:net';
import { getProxyForUrl } from 'proxy-from-env';

/**
 * The proxy that the environment asks for. As in kubectl, loopback is never proxied, NO_PROXY may hold CIDRs, and a domain
 * in it covers its subdomains.
 */
export function proxyFor(server: string): string | undefined {
  const { hostname, port } = new URL(server);
  const host = hostname.replace(/^\[|\]$/g, '');
  const exceptions = (process.env.NO_PROXY || process.env.no_proxy || '').toLowerCase().split(/[\s,]+/);
  const direct = new BlockList();
  for (const range of ['127.0.0.0/8', '::1/128', ...exceptions]) {
    const [, address = '', bits] = /^([\da-f.:]+)\/(\d{1,3})$/.exec(range) ?? [];
    const version = isIP(address);
    if (version && Number(bits) <= (version === 6 ? 128 : 32))
      direct.addSubnet(address, Number(bits), version === 6 ? 'ipv6' : 'ipv4');
  }
  const spellings = [host, `${host}:${port || (server.startsWith('https:') ? 443 : 80)}`];
  const isDirect = isIP(host)
    ? direct.check(host, isIP(host) === 6 ? 'ipv6' : 'ipv4')
    : host === 'localhost' || exceptions.some((domain) => spellings.some((one) => one.endsWith(`.${domain}`)));
  return isDirect ? undefined : getProxyForUrl(server) || undefined;
}
