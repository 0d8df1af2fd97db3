// Strips what comes along when manifests are copied from a terminal, a web page or Helm. Line numbers are kept.

// The `m` flag also starts a line after U+2028 and U+2029, which can stand inside a value. The lookbehinds undo that.
const HELM_HEADER = /^NAME: .*\nLAST DEPLOYED: /m;
/** Lines that Helm and kubectl print around manifests, and that YAML would take for keys without complaint. */
const CHATTER =
  /^(?<![\u2028\u2029])(?:(?:Warning|WARNING|Pulled|Digest): .*|MANIFEST:|HOOKS:|\w+\.go:\d+: .*|[IW]\d{4} \d\d:\d\d:.*)$/gm;
const PROMPT = /^(?:\([\w.-]+\) )?(?:[$%>❯➜]|PS [^>\n]*>|[A-Z]:\\[^>\n]*>|\[?[\w.-]+@[\w.-]+[^\n$#%]*[$#%])(?: .*)?$/gm;
const COMMAND = /^(?:(?:cat|kubectl|k|helm|kustomize|clusterctl|flux) .*|EOF)$/gm;
const FENCED = /^(```+|~~~+)[^\n]*\n([\s\S]*?)(?:^\1[`~]*[ \t]*$|(?![\s\S]))/gm;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it is the escape that starts a colour code
const COLOUR = /\x1b\[[\d;]*m/g;

const blanked = (text: string): string => text.replace(/[^\n]+/g, '');

/** Removes the indent that all lines share. The first `skip` lines are left as they are. */
function dedented(text: string, skip = 0): string {
  const lines = text.split('\n');
  const indents = lines
    .slice(skip)
    .filter((line) => line.trim())
    .map((line) => /^[ \t]*/.exec(line)?.[0] ?? '');
  const shared = indents.reduce(
    (shortest, indent) => (indent.length < shortest.length ? indent : shortest),
    indents[0] ?? '',
  );
  if (!shared || !indents.every((indent) => indent.startsWith(shared))) return text;
  return lines.map((line, at) => (at < skip ? line : line.slice(shared.length))).join('\n');
}

function withoutHelmReport(text: string): string {
  const start = HELM_HEADER.test(text) ? text.search(/^(HOOKS|MANIFEST):$/m) : 0;
  const notes = text.search(/^(?<![\u2028\u2029])NOTES:$/m);
  return blanked(text.slice(0, Math.max(start, 0))) + text.slice(Math.max(start, 0), notes < 0 ? undefined : notes);
}

/** Removes tool output that would parse as YAML without an error. No manifest starts a line with any of it. */
export function withoutChatter(text: string): string {
  const flush = /^\n*[ \t]+\S/.test(text) ? dedented(text) : text;
  return withoutHelmReport(flush).replace(CHATTER, '');
}

function fencedOnly(text: string): string {
  let result = '';
  let done = 0;
  for (const { 0: whole, 2: inner = '', index } of text.matchAll(FENCED)) {
    const isManifest = /\bkind"?:/.test(inner);
    result += blanked(text.slice(done, index)) + (isManifest ? `---\n${withoutChatter(inner)}` : blanked(whole));
    done = index + whole.length;
  }
  return done > 0 ? result : text;
}

/** Puts a `---` wherever `>>` has joined JSON and YAML. To make room for it, a closing brace moves up a line. */
function withFormatsApart(text: string): string {
  if (!/^kind: /m.test(text)) return text;
  return text.replace(/(?<![[,])\n(?=\{[\n"])/g, '\n--- ').replace(/\n(\]?\})\n(?=[A-Za-z]\w*:)/g, '$1\n---\n');
}

/** Cleaned-up versions to try for a text that does not parse, the likeliest first. */
export function tidyings(text: string): string[] {
  const plain = fencedOnly(text.replace(COLOUR, '')).replace(PROMPT, '---').replace(COMMAND, '---');
  // A selection that starts at the first word leaves that one line without its indent.
  return [plain, dedented(text, 1), withFormatsApart(text)].filter((tidied) => tidied !== text);
}
