import { classHighlighter, highlightCode } from '@lezer/highlight';
import { parser as json } from '@lezer/json';
import { parser as python } from '@lezer/python';
import { type ReactNode, useMemo } from 'react';
import './code.css';

const PARSERS = { json, python };
const MAX_HIGHLIGHTED = 40_000;
/** A browser takes seconds to lay out much more. */
const MAX_SHOWN = 300_000;

interface Props {
  text: string;
  language?: keyof typeof PARSERS;
}

export function Code({ text, language }: Props): ReactNode {
  const parts = useMemo(() => {
    if (!language || text.length > MAX_HIGHLIGHTED) return text;
    const nodes: ReactNode[] = [];
    const put = (piece: string, classes: string): unknown =>
      nodes.push(
        classes ? (
          <span key={nodes.length} className={classes}>
            {piece}
          </span>
        ) : (
          piece
        ),
      );
    highlightCode(text, PARSERS[language].parse(text), classHighlighter, put, () => nodes.push('\n'));
    return nodes;
  }, [text, language]);
  return <pre className="code">{parts}</pre>;
}

/** Indented, with small objects and lists of plain values kept on one line. */
export function Json({ value }: { value: unknown }): ReactNode {
  const text = useMemo(() => {
    const flat = /[[{]\n(?: *(?:"[^"\n]{1,12}": )?(?:-?[\d.e+-]+|true|false|null),?\n){1,4} *[\]}]/g;
    const whole = JSON.stringify(value, null, 2) ?? '';
    const shown = whole.slice(0, MAX_SHOWN).replace(flat, (block) => block.replace(/\n */g, ' '));
    return whole.length > MAX_SHOWN
      ? `${shown}\n… and ${(whole.length - MAX_SHOWN).toLocaleString()} more characters`
      : shown;
  }, [value]);
  return <Code text={text} language="json" />;
}
