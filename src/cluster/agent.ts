// The client library's own agents lose the brackets of an IPv6 address, and resolve names before a SOCKS proxy can.
import { type ClientRequest, Agent as PlainAgent } from 'node:http';
import { Agent as TlsAgent } from 'node:https';
import { isIP } from 'node:net';
import { type ConnectionOptions, checkServerIdentity, createSecureContext } from 'node:tls';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { SocksProxyAgent } from 'socks-proxy-agent';
import { proxyFor, withoutBrackets } from './proxy';
import { systemAuthorities } from './trustStore';

export interface NetworkRoute {
  server: string;
  /** Defaults to `HTTPS_PROXY` or `HTTP_PROXY`. */
  proxyUrl?: string;
  tlsServerName?: string;
  skipTLSVerify?: boolean;
  /** Defaults to the system's CAs. */
  ca?: string;
  cert?: string;
  key?: string;
}

const POOLED = { keepAlive: true };

function tlsOptions(name: string, ca: string[], { cert, key, skipTLSVerify }: NetworkRoute): ConnectionOptions {
  const host = withoutBrackets(name);
  return {
    // kubectl trusts a given CA even if it is an intermediate.
    secureContext: createSecureContext({ ca, cert, key, allowPartialTrustChain: true }),
    rejectUnauthorized: !skipTLSVerify,
    servername: isIP(host) ? '' : host,
    // When tunnelling to an IP address, Node would check the certificate against the proxy's name.
    checkServerIdentity: (_, certificate) => checkServerIdentity(host, certificate),
  };
}

/** The agent would return a proxy's refusal as the server's answer, and its 404 would read as "no such object". */
function failUnlessOpen({ statusCode }: { statusCode: number }, request: ClientRequest): void {
  if (statusCode === 200) return;
  const code = statusCode >= 500 ? 'ECONNREFUSED' : undefined;
  request.destroy(Object.assign(new Error(`the proxy refuses the connection with HTTP ${statusCode}`), { code }));
}

function proxyAgent(address: string, route: NetworkRoute, isSecure: boolean): PlainAgent {
  // The address may hold a password, so it is never quoted.
  if (!/^(https?|socks\w*):\/\//i.test(address) || !URL.canParse(address))
    throw new Error('the address of the proxy is no http, https or socks5 URL');
  const proxy = new URL(address.replace(/^socks5:/i, 'socks5h:'));
  if (proxy.protocol.startsWith('socks')) {
    const agent = new SocksProxyAgent(proxy, POOLED);
    agent.proxy.host = withoutBrackets(proxy.hostname);
    return agent;
  }
  const options = {
    ...POOLED,
    ...(proxy.protocol === 'https:' &&
      tlsOptions(proxy.hostname, [...systemAuthorities(), ...(route.ca ? [route.ca] : [])], route)),
  };
  if (!isSecure) return new HttpProxyAgent(proxy, options);
  return new HttpsProxyAgent(proxy, options).on('proxyConnect', failUnlessOpen);
}

export function agentFor(route: NetworkRoute): PlainAgent {
  const { protocol, hostname } = new URL(route.server);
  const isSecure = protocol === 'https:';
  const proxy = route.proxyUrl || proxyFor(route.server);
  const agent = proxy ? proxyAgent(proxy, route, isSecure) : new (isSecure ? TlsAgent : PlainAgent)(POOLED);
  if (!isSecure) return agent;
  // A proxy agent applies its constructor's TLS options to the proxy, so the server's are set here.
  const options = tlsOptions(route.tlsServerName || hostname, route.ca ? [route.ca] : systemAuthorities(), route);
  return Object.assign(agent, { options: { ...(agent as TlsAgent).options, ...options } });
}
