import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { Annotation, StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react';

export type Offer = Pick<Completion, 'label'> & { apply?: string; info?: string };

export interface CodeEditorProps {
  label: string;
  /** The editor takes a new text whenever this is a new object, and otherwise keeps what was typed. */
  content: { text: string };
  /** From 1. */
  faultLine?: number;
  /** Starts with the cursor on this line. */
  focusLine?: number;
  /** What may be typed after this beginning of a line. */
  complete?(start: string): Offer[];
  /** The text is passed as a function, since building it on every key is slow for a large document. */
  onChange(text: () => string): void;
}

const fromOutside = Annotation.define<boolean>();
const markLine = StateEffect.define<number | undefined>();

const faultMark = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, state: { doc } }) {
    const effect = effects.find((one) => one.is(markLine));
    if (!effect) return marks.map(changes);
    if (effect.value === undefined) return Decoration.none;
    return Decoration.set(
      Decoration.line({ class: 'cm-fault' }).range(doc.line(Math.min(effect.value, doc.lines)).from),
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

const LOOK = [
  EditorView.theme({
    '&': { height: '100%', fontSize: '12px' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.6' },
    '.cm-content': { caretColor: 'var(--text) !important' },
    '.cm-gutters': { background: 'var(--lane)', color: 'var(--muted)', border: 'none' },
    '.cm-tooltip': { border: '1px solid var(--line-strong)', borderRadius: '6px', background: 'var(--raised)' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent-wash)', color: 'var(--accent)' },
    '.cm-fault': { background: 'var(--error-wash)', boxShadow: 'inset 3px 0 var(--error)' },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: 'var(--accent)' },
      { tag: tags.string, color: 'var(--good)' },
      { tag: [tags.comment, tags.punctuation, tags.meta], color: 'var(--muted)' },
    ]),
  ),
];

export default function CodeMirror({
  label,
  content,
  faultLine,
  focusLine,
  complete,
  onChange,
}: CodeEditorProps): ReactElement {
  const parent = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<EditorView>();
  const report = useEffectEvent(onChange);
  const offer = useEffectEvent(({ state, pos, explicit }: CompletionContext): CompletionResult | null => {
    const typed = state.sliceDoc(state.doc.lineAt(pos).from, pos);
    const [word = ''] = /[\w/]*$/.exec(typed) ?? [];
    if (!complete || !(word || explicit)) return null;
    return { from: pos - word.length, options: complete(typed.slice(0, typed.length - word.length)) };
  });
  const create = useEffectEvent(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: content.text,
      extensions: [
        lineNumbers(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        yaml(),
        faultMark,
        // No completion is preselected, so that Enter still starts a new line. While one is due, it takes Escape.
        complete ? autocompletion({ override: [(context) => offer(context)], selectOnOpen: false, icons: false }) : [],
        LOOK,
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((one) => one.annotation(fromOutside)))
            report(() => state.doc.toString());
        }),
      ],
    });
    if (focusLine !== undefined) {
      const anchor = view.state.doc.line(Math.min(focusLine, view.state.doc.lines)).from;
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
      view.focus();
    }
    return view;
  });
  useEffect(() => {
    const view = create();
    setEditor(view);
    return () => view.destroy();
  }, []);
  useEffect(() => {
    if (!editor || editor.state.doc.toString() === content.text) return;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: content.text },
      annotations: fromOutside.of(true),
    });
  }, [editor, content]);
  useEffect(() => editor?.dispatch({ effects: markLine.of(faultLine) }), [editor, faultLine]);
  return <div ref={parent} className="code-editor" />;
}
