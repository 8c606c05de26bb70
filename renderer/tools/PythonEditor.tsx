import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { python } from '@codemirror/lang-python';
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from '@codemirror/language';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: 'var(--accent-text)' },
  { tag: tags.string, color: 'var(--good)' },
  { tag: tags.number, color: 'var(--warn)' },
  { tag: [tags.comment, tags.punctuation], color: 'var(--muted)' },
]);
const THEME = EditorView.theme({
  '&': { maxHeight: '40vh' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { font: '12px / 1.55 var(--mono)', fontVariantLigatures: 'none' },
  '.cm-content': { minHeight: '72px', padding: '8px 4px', caretColor: 'var(--text)' },
  '.cm-placeholder': { color: 'var(--muted)' },
});

interface Props {
  label: string;
  hint?: string;
  value: string;
  onChange(value: string): void;
  onRun(): void;
}

export function PythonEditor({ label, hint = '', value, onChange, onRun }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const changed = useEffectEvent(onChange);
  const run = useEffectEvent(onRun);
  useEffect(() => {
    const element = host.current as HTMLDivElement;
    // In a shadow root it styles itself with no style element, which the page's policy forbids.
    const root = element.shadowRoot ?? element.attachShadow({ mode: 'open' });
    const runKey = {
      key: 'Mod-Enter',
      stopPropagation: true,
      run: () => {
        run();
        return true;
      },
    };
    const editor = new EditorView({
      parent: root,
      root,
      extensions: [
        keymap.of([runKey, indentWithTab, ...defaultKeymap, ...historyKeymap]),
        [history(), python(), indentUnit.of('    '), indentOnInput(), bracketMatching()],
        [THEME, syntaxHighlighting(COLOURS), placeholder(hint), EditorView.lineWrapping],
        EditorView.contentAttributes.of({ 'aria-label': label, title: 'Escape and then Tab leaves it' }),
        EditorView.updateListener.of((update) => update.docChanged && changed(update.state.doc.toString())),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label, hint]);
  useEffect(() => {
    const { doc } = (view.current as EditorView).state;
    if (doc.toString() !== value)
      view.current?.dispatch({
        changes: { from: 0, to: doc.length, insert: value },
        selection: { anchor: value.length },
      });
  });
  return <div ref={host} className="python" />;
}
