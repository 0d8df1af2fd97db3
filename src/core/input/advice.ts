import type { Fault } from '../kube/yaml';

const HELM_ACTION =
  /\{\{-?\s*(\.|\$|\/\*|(include|template|tpl|if|else|range|with|define|toYaml|default|required|printf|end)\b)/;

/** For text that holds no manifest: what it is instead, and the command to run. */
export function adviceOnText(text: string): string | undefined {
  const head = text.slice(0, 2000);
  if (/^ *(NAMESPACE +)?NAME {2,}[A-Z]/m.test(head)) {
    return 'This is the table that kubectl get prints, not manifests. Run the same command with "-o yaml".';
  }
  if (/^Name: {2,}\S/m.test(head))
    return 'This is the output of kubectl describe, not a manifest. Run "kubectl get … -o yaml" instead.';
  return undefined;
}

export const UNRENDERED =
  'This is a Helm template that has not been rendered. Load the output of "helm template NAME CHART" instead.';

export const hasHelmAction = (text: string): boolean => HELM_ACTION.test(text);

/** The parser may stumble a line or two after the action that is to blame. */
export function isHelmFault({ line }: Fault, lines: readonly string[]): boolean {
  return lines.slice(Math.max(0, line - 3), line + 1).some(hasHelmAction);
}
