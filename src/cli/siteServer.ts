import { readdir, readFile } from 'node:fs/promises';
import { createServer, type OutgoingHttpHeaders, type Server } from 'node:http';
import { extname, join, sep } from 'node:path';
import { missingSite, SITE_FOLDER } from './site';

interface Resource {
  body: Buffer;
  headers: OutgoingHttpHeaders;
}

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.txt': 'text/plain',
};

function headersOf(type: string, body: Buffer): OutgoingHttpHeaders {
  // A page's header repeats its own policy, and adds the one directive that a meta element cannot give.
  const own = type === 'text/html' && /"Content-Security-Policy" content="([^"]+)"/.exec(body.toString())?.[1];
  return {
    'Content-Type': `${type}; charset=utf-8`,
    'Content-Length': body.length,
    'Content-Security-Policy': `${own || "default-src 'none'"}; frame-ancestors 'none'`,
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
    'Cache-Control': 'no-cache',
  };
}

async function readSite(): Promise<Map<string, Resource>> {
  const site = new Map<string, Resource>();
  for (const name of await readdir(SITE_FOLDER, { recursive: true })) {
    const type = TYPES[extname(name)];
    if (!type) continue;
    const body = await readFile(join(SITE_FOLDER, name));
    site.set(`/${name.replaceAll(sep, '/')}`, { body, headers: headersOf(type, body) });
  }
  return site;
}

/** The site is read beforehand, so no request's path ever reaches the file system. */
export async function siteServer(): Promise<Server> {
  const site = await readSite().catch(missingSite);
  return createServer(({ method, url = '' }, response) => {
    const [path = ''] = url.split('?');
    const resource = site.get(path === '/' ? '/index.html' : path);
    if (method !== 'GET' && method !== 'HEAD') response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    else if (!resource) response.writeHead(404, { 'Content-Type': 'text/plain' }).end('Not found\n');
    else response.writeHead(200, resource.headers).end(resource.body);
  });
}
