import { readdir, readFile } from 'node:fs/promises';
import { createServer, type OutgoingHttpHeaders, type Server } from 'node:http';
import { extname, join, sep } from 'node:path';
import { hostPresets } from '../core';
import type { ClusterBridge } from './clusterBridge';
import { presetAt, presetFilesIn } from './presets';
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
  '.yaml': 'application/yaml',
  '.yml': 'application/yaml',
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

const resourceOf = (name: string, body: Buffer): Resource => ({
  body,
  headers: headersOf(TYPES[extname(name)] ?? 'text/plain', body),
});

async function readSite(): Promise<Map<string, Resource>> {
  const site = new Map<string, Resource>();
  for (const name of await readdir(SITE_FOLDER, { recursive: true })) {
    if (!TYPES[extname(name)]) continue;
    site.set(`/${name.replaceAll(sep, '/')}`, resourceOf(name, await readFile(join(SITE_FOLDER, name))));
  }
  return site;
}

async function addPresets(site: Map<string, Resource>, folder: string): Promise<void> {
  const files = new Map<string, Uint8Array>();
  for (const preset of (await presetFilesIn(folder)).values()) {
    // A broken preset fails here, and not in the page.
    await presetAt(folder, preset);
    files.set(preset.file, await readFile(join(folder, preset.file)));
  }
  for (const [path, bytes] of hostPresets([...site.keys()], files))
    site.set(path, resourceOf(path, Buffer.from(bytes)));
}

/** The site is read beforehand, so no request's path ever reaches the file system. */
export async function siteServer(presets: string | undefined, bridge: ClusterBridge | undefined): Promise<Server> {
  const site = await readSite().catch(missingSite);
  if (presets !== undefined) await addPresets(site, presets);
  return createServer((request, response) => {
    if (bridge?.handle(request, response)) return;
    const { method, url = '' } = request;
    const [path = ''] = url.split('?');
    const resource = site.get(path === '/' ? '/index.html' : path);
    if (method !== 'GET' && method !== 'HEAD') response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    else if (!resource) response.writeHead(404, { 'Content-Type': 'text/plain' }).end('Not found\n');
    else response.writeHead(200, resource.headers).end(resource.body);
  });
}
