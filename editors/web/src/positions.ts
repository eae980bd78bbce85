// Between LSP's positions and CodeMirror's offsets. Both count UTF-16 units.
import type { Text } from "@codemirror/state";
import type { Position, Range, TextEdit } from "vscode-languageserver-protocol";

export interface Span {
  from: number;
  to: number;
}

export function positionOf(text: Text, offset: number): Position {
  const line = text.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

export function rangeOf(text: Text, { from, to }: Span): Range {
  return { start: positionOf(text, from), end: positionOf(text, to) };
}

export function spanOf(text: Text, { start, end }: Range): Span {
  const offset = ({ line, character }: Position) => text.line(line + 1).from + character;
  return { from: offset(start), to: offset(end) };
}

export function changesOf(text: Text, edits: readonly TextEdit[]): (Span & { insert: string })[] {
  return edits.map(({ range, newText }) => ({ ...spanOf(text, range), insert: newText }));
}
