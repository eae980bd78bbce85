// The texts behind the tabs: the two examples, and one for each link that was opened.
import { isolateHistory } from "@codemirror/commands";
import { EditorState, type Extension, Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import program from "../../../examples/Grades.java";
import { button, byId } from "./dom";
import fragment from "./fragment.java";
import { onStoredElsewhere, store, stored } from "./storage";

const EXAMPLES = new Map([
  ["program", { title: "Broken program", text: program }],
  ["fragment", { title: "Pasted fragment", text: fragment }],
]);
const TEXT = "text/";

const titleOf = (name: string) => EXAMPLES.get(name)?.title ?? name.replace("link-", "Link ");

export class Drafts {
  onSwitch: () => void = () => undefined;
  private readonly states = new Map<string, EditorState>();
  private current = "";

  constructor(
    private readonly view: EditorView,
    private readonly extensions: Extension,
  ) {
    const saved = stored();
    for (const [name, { text }] of EXAMPLES) {
      this.add(name, text);
    }
    for (const key of [...saved.keys()].filter((one) => one.startsWith(TEXT)).sort()) {
      this.add(key.slice(TEXT.length), saved.get(key) ?? "");
    }
    const last = saved.get("tab") ?? "";
    this.open(this.states.has(last) ? last : "program");
    onStoredElsewhere((key, text) => {
      if (key === TEXT + this.current) {
        this.replace(text, true);
      } else if (key.startsWith(TEXT)) {
        this.add(key.slice(TEXT.length), text);
        this.showTabs();
      }
    });
  }

  save(): void {
    store(TEXT + this.current, this.view.state.doc.toString());
  }

  /** Undo brings the old text back. */
  replace(insert: string, isRemote = false): void {
    const annotations = [isolateHistory.of("full"), Transaction.remote.of(isRemote)];
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert }, annotations });
  }

  /** A link never takes the place of the user's own text. */
  openShared(text: string): void {
    this.states.set(this.current, this.view.state);
    const isFree = (name: string) => (this.states.get(name)?.doc.toString() ?? text) === text;
    let number = 1;
    while (!isFree(`link-${String(number)}`)) {
      number++;
    }
    const name = `link-${String(number)}`;
    if (!this.states.has(name)) {
      this.add(name, text);
    }
    this.open(name);
    this.save();
  }

  /** Restores an example, or closes a link's tab. */
  reset(): void {
    const name = this.current;
    const example = EXAMPLES.get(name);
    if (example) {
      this.replace(example.text);
    } else if (confirm(`Close ${titleOf(name)} and discard its code?`)) {
      this.open("program");
      this.states.delete(name);
      store(TEXT + name, null);
      this.showTabs();
    }
  }

  private add(name: string, doc: string): void {
    this.states.set(name, EditorState.create({ doc, extensions: this.extensions }));
  }

  private open(name: string): void {
    if (this.current) {
      this.states.set(this.current, this.view.state);
      store("tab", name);
    }
    this.current = name;
    this.view.setState(this.states.get(name) ?? this.view.state);
    this.showTabs();
    this.onSwitch();
  }

  private showTabs(): void {
    const tabs = [...this.states.keys()].map((name) => {
      const tab = button("tab", titleOf(name), () => {
        this.open(name);
        this.view.focus();
      });
      tab.ariaPressed = String(name === this.current);
      return tab;
    });
    byId("drafts", HTMLElement).replaceChildren(...tabs);
    byId("reset", HTMLElement).textContent = EXAMPLES.has(this.current) ? "Restore example" : "Close tab";
  }
}
