import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { causeOf } from '../core/util/errors';
import { PAGE_FILE } from '../page/assemble';
import { UsageError } from './exit';

/** The build puts the site beside the command's folder. */
export const SITE_FOLDER = join(fileURLToPath(import.meta.url), '../../site');

export function missingSite(error: unknown): never {
  throw new UsageError(`cannot read the app in ${SITE_FOLDER}: ${causeOf(error)}. In a checkout, run npm run build.`);
}

export function readAppPage(): Promise<string> {
  return readFile(join(SITE_FOLDER, PAGE_FILE), 'utf8').catch(missingSite);
}
