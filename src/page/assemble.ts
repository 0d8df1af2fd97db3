export const PAGE_FILE = 'moveorder.html';
export const POLICY_SLOT = '{policy}';
export const STYLE_ID = 'app-style';
export const SCRIPT_ID = 'app-script';

export interface PageParts {
  policy: string;
  style: string;
  script: string;
}

/** The self-contained page, from the text of index.html. The build and the page itself both make it this way. */
export function assemblePage(template: string, { policy, style, script }: PageParts): string {
  const inline = `<style id="${STYLE_ID}">${style}</style><script type="module" id="${SCRIPT_ID}">${script}</script>`;
  return template.replace(POLICY_SLOT, () => policy).replace(/<script .*<\/script>/, () => inline);
}
