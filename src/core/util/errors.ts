/** Node's message without its code and system call: "no such file or directory". */
export function causeOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/^E[A-Z]+: ([^,]+),.*$/s, '$1');
}
