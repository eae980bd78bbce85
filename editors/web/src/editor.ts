// CodeMirror's set-up. Its Java mode only colours and indents; all judgement is the server's.
import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { java } from "@codemirror/legacy-modes/mode/clike";
import { lintGutter, nextDiagnostic, previousDiagnostic } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Client } from "./client";
import { completionSource } from "./completion";
import { showType, typeHovers } from "./hover";

export function javaEditor(client: Client, focusFix: () => void): Extension {
  const fix = () => {
    focusFix();
    return true;
  };
  const type = (view: EditorView) => {
    void showType(client, view);
    return true;
  };
  return [
    lintGutter(),
    lineNumbers(),
    highlightSpecialChars(),
    history(),
    StreamLanguage.define(java),
    syntaxHighlighting(classHighlighter),
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    autocompletion({ override: [completionSource(client)] }),
    typeHovers(client),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "Java code", "aria-describedby": "keys" }),
    keymap.of([
      { key: "Mod-.", run: fix },
      { key: "Alt-Enter", run: fix },
      { key: "Mod-i", run: type },
      { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
      { key: "Tab", run: acceptCompletion },
      indentWithTab,
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
    ]),
  ];
}
