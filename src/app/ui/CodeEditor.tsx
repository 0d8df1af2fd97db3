import { lazy, type ReactElement, Suspense } from 'react';
import type { CodeEditorProps } from './CodeMirror';

const CodeMirror = lazy(() => import('./CodeMirror'));

/** A YAML editor, fetched on first use. */
export function CodeEditor(props: CodeEditorProps): ReactElement {
  return (
    <Suspense fallback={<div className="code-editor" aria-busy />}>
      <CodeMirror {...props} />
    </Suspense>
  );
}
