// Holds the source to the table of import directions in docs/architecture.md.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { parseSync } from 'vite';

const TABLE = 'docs/architecture.md';

/** @param {string} text */
const quotedIn = (text) => Array.from(text.matchAll(/`([^`]+)`/g), ([, name = '']) => name);

/** @param {string} path @param {string} folder */
const isIn = (path, folder) => `${path}/`.startsWith(`${folder}/`);

const section =
  readFileSync(TABLE, 'utf8')
    .split(/^## /m)
    .find((one) => one.startsWith('Folders')) ?? '';
const rows = Array.from(section.matchAll(/^\| `([^`]+)` *\|.*\|(.*)\|$/gm), ([, folder = '', rule = '']) => ({
  folder,
  rule,
}));

/** Each part of the source, with what it may import. In a name, `*` is any one folder. @param {string} file */
function allowanceOf(file) {
  const wild = file.replace(/^([^/]+)\/[^/]+\/.*/, '$1/*');
  const row =
    rows.find(({ folder }) => isIn(file, folder) && folder.includes('/')) ??
    rows.find(({ folder }) => folder === wild) ??
    rows.find(({ folder }) => isIn(file, folder));
  if (!row) return undefined;
  const own = row.folder.endsWith('*') ? file.split('/', 2).join('/') : row.folder;
  const [values = '', types = ''] = row.rule.split(/types of/i);
  const above = /rows above/.test(values) ? rows.slice(0, rows.indexOf(row)).map(({ folder }) => folder) : [];
  return { own, values: [own, ...above, ...quotedIn(values)], types: quotedIn(types) };
}

/** @param {string} file */
function faultsIn(file) {
  const allowed = allowanceOf(file.replace(/\.tsx?$/, ''));
  if (!allowed) return [`src/${file}: No row of the table in ${TABLE} holds this file.`];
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
    // A package that some row names is for the rows that name it.
    const isFree = isOurs
      ? path.startsWith('..')
      : !rows.some(({ rule }) => quotedIn(rule).some((one) => isIn(path, one)));
    const may = [...allowed.values, ...(isType ? allowed.types : [])];
    return isFree || may.some((folder) => isIn(path, folder))
      ? []
      : [`src/${file}: ${allowed.own} may not import ${path}. See ${TABLE}.`];
  });
}

const files = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((file) => /\.tsx?$/.test(file));
const faults = [...new Set(files.flatMap((file) => faultsIn(file.replaceAll(sep, '/'))))];
console.log(faults.join('\n') || `The imports of ${files.length} files follow ${TABLE}.`);
process.exitCode = faults.length > 0 ? 1 : 0;
