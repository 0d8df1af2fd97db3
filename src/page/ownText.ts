// Stands for `virtual:app-page` inside moveorder.html, which cannot hold a copy of itself.
import template from '../../index.html?raw';
import { assemblePage, SCRIPT_ID, STYLE_ID } from './assemble';

const textOf = (id: string): string => document.getElementById(id)?.textContent ?? '';

export default assemblePage(template, {
  policy: document.querySelector<HTMLMetaElement>('meta[http-equiv="Content-Security-Policy"]')?.content ?? '',
  style: textOf(STYLE_ID),
  script: textOf(SCRIPT_ID),
});
