import type { References } from './format';

/** The build turns each file into data, and a test holds each to the format. */
export const PROVIDER_FILES = Object.values(
  import.meta.glob<References>('./*.yaml', { eager: true, import: 'default' }),
);
