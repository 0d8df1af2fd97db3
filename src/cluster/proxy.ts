import { BlockList, isIP } from 'node:net';

export const withoutBrackets = (host: string): string => host.replace(/^\[|\]$/g, '');

const variable = (name: string): string => process.env[name] || process.env[name.toLowerCase()] || '';
const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

/** An entry is `*`, a CIDR, or an address or a domain with or without a port. A leading dot leaves out the domain itself. */
function covers(entry: string, host: string, port: string): boolean {
  const [, name = entry, onlyPort = port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  const [, address = '', bits] = /^([^/]*)(?:\/(\d+))?$/.exec(withoutBrackets(name)) ?? [];
  if (entry === '*') return true;
  if (!address || onlyPort !== port) return false;
  if (!isIP(host)) return host === address || host.endsWith(`.${address.replace(/^\*?\./, '')}`);
  const width = isIP(address) === 6 ? 128 : 32;
  if (!isIP(address) || Number(bits) > width) return false;
  const range = new BlockList();
  range.addSubnet(address, Number(bits ?? width), familyOf(address));
  return range.check(host, familyOf(host));
}

/** Chooses the proxy by Go's rules, as kubectl does. Node's libraries follow curl's, which differ. */
export function proxyFor(server: string): string | undefined {
  const { protocol, hostname, port } = new URL(server);
  const isSecure = protocol === 'https:';
  const proxy = variable(isSecure ? 'HTTPS_PROXY' : 'HTTP_PROXY');
  const exceptions = [
    '127.0.0.0/8',
    '::1',
    ...variable('NO_PROXY')
      .toLowerCase()
      .split(/[\s,]+/),
  ];
  const isDirect = exceptions.some((one) => covers(one, withoutBrackets(hostname), port || (isSecure ? '443' : '80')));
  if (!proxy || isDirect || hostname === 'localhost') return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}
