/** Whether a name fits one of a file's patterns, in which `*` is any text and `{name}` is `own`. */
export function fitsName(patterns: string | readonly string[], name: string, own = ''): boolean {
  return [patterns].flat().some((pattern) => {
    const [head = '', ...middle] = pattern.split('*').map((part) => part.split('{name}').join(own));
    const tail = middle.pop();
    if (tail === undefined) return name === head;
    let at = head.length;
    for (const part of middle) {
      const found = name.indexOf(part, at);
      if (found < 0) return false;
      at = found + part.length;
    }
    return name.startsWith(head) && name.endsWith(tail) && at <= name.length - tail.length;
  });
}
