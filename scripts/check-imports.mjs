// Checks every import against imports.json. A layer may import the layers before it. For a part (a folder or a file),
// `values` replaces that list, and `types` adds what it may import as types only. In a name, `*` is any one folder.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { parseSync } from 'vite';

const RULES = 'scripts/imports.json';

/** @type {{ layers: string[], parts: Record<string, { values?: string[], types?: string[] }> }} */
const { layers, parts } = JSON.parse(readFileSync(new URL('imports.json', import.meta.url), 'utf8'));
const folders = [...layers, ...Object.keys(parts)];
const named = Object.values(parts).flatMap(({ values = [] }) => values);

/** @param {string} path @param {string} folder */
const isIn = (path, folder) => `${path}/`.startsWith(`${folder}/`);

/** @param {string} file */
function allowanceOf(file) {
  const wild = file.replace(/^([^/]+)\/[^/]+\/.*/, '$1/*');
  const folder =
    folders.find((one) => isIn(file, one) && one.includes('/')) ??
    folders.find((one) => one === wild) ??
    folders.find((one) => isIn(file, one));
  if (!folder) return undefined;
  const own = folder.endsWith('*') ? file.split('/', 2).join('/') : folder;
  const { values = layers.slice(0, Math.max(0, layers.indexOf(folder))), types = [] } = parts[folder] ?? {};
  return { own, values: [own, ...values], types };
}

/** @param {string} file */
function faultsIn(file) {
  const allowed = allowanceOf(file.replace(/\.tsx?$/, ''));
  if (!allowed) return [`src/${file}: No rule in ${RULES} holds this file.`];
  const text = readFileSync(`src/${file}`, 'utf8');
  const { staticImports, staticExports, dynamicImports } = parseSync(file, text).module;
  const requests = [
    ...staticImports.map(({ moduleRequest, entries }) => ({
      name: moduleRequest.value,
      isType: entries.length > 0 && entries.every(({ isType }) => isType),
    })),
    ...staticExports.flatMap(({ entries }) =>
      entries.map(({ moduleRequest, isType }) => ({ name: moduleRequest?.value ?? '', isType })),
    ),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => ({
      name: text.slice(start + 1, end - 1),
      isType: false,
    })),
  ];
  return requests.flatMap(({ name, isType }) => {
    const isOurs = name.startsWith('.');
    const path = isOurs
      ? posix
          .join(posix.dirname(file), name)
          .replace(/^(core|cluster)$/, '$1/index')
          .replace(/(\.ts)?\?.*/, '')
      : name;
    // Any part may import an npm package, unless the rules name that package for certain parts.
    const isFree = isOurs ? path.startsWith('..') : !named.some((one) => isIn(path, one));
    const may = [...allowed.values, ...(isType ? allowed.types : [])];
    return isFree || may.some((folder) => isIn(path, folder))
      ? []
      : [`src/${file}: ${allowed.own} may not import ${path}. See ${RULES}.`];
  });
}

const files = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((file) => /\.tsx?$/.test(file));
const faults = [...new Set(files.flatMap((file) => faultsIn(file.replaceAll(sep, '/'))))];
console.log(faults.join('\n') || `The imports of ${files.length} files follow ${RULES}.`);
process.exitCode = faults.length > 0 ? 1 : 0;
