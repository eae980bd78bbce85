// The underlines, and the list of problems with their fixes.
import { setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { CodeAction, Diagnostic } from "vscode-languageserver-protocol";
import { actionsAt, applyAction } from "./actions";
import type { Client } from "./client";
import { button, byId, element, say } from "./dom";
import { type Span, spanOf } from "./positions";

// In milliseconds without a key. The server does one thing at a time, so fixes wait longer than errors do.
const BEFORE_CHECK = 60;
const BEFORE_FIXES = 350;
const FIXES_SHOWN = 2;
const SEVERITIES = ["error", "warning", "info", "hint"] as const;
const NOUNS = { error: "error", warning: "warning", info: "note", hint: "hint" };
const UNCHECKED = "Some classes are neither declared here nor imported from a known library, so their uses are not checked.";

class Problem {
  readonly span: Span;
  readonly severity: (typeof SEVERITIES)[number];
  readonly message: string;
  readonly item = element("li", "problem");
  private fixes?: Promise<CodeAction[] | null>;
  private listed?: Promise<void>;

  constructor(
    private readonly client: Client,
    private readonly view: EditorView,
    private readonly text: Text,
    private readonly found: Diagnostic,
  ) {
    this.span = spanOf(text, found.range);
    this.severity = SEVERITIES[(found.severity ?? 1) - 1] ?? "error";
    this.message = typeof found.message === "string" ? found.message : found.message.value;
    const place = button("place", `Line ${String(found.range.start.line + 1)}`, () => {
      if (view.state.doc === text) {
        view.dispatch({ selection: { anchor: this.span.from, head: this.span.to }, scrollIntoView: true });
      }
      view.focus();
    });
    const causes = (found.relatedInformation ?? []).map(({ location, message }) =>
      element("p", "cause", `Line ${String(location.range.start.line + 1)}: ${message}`),
    );
    this.item.classList.add(this.severity);
    this.item.append(
      element("p", "heading", element("span", "severity", NOUNS[this.severity]), " ", place),
      element("p", "message", this.message),
      ...causes,
    );
  }

  listFixes(): Promise<void> {
    return (this.listed ??= this.addFixesTo(this.item));
  }

  tooltip(): HTMLElement {
    const box = element("div", "", element("p", "message", this.message));
    void this.addFixesTo(box);
    return box;
  }

  /** The server offers those of every problem on the line, best first. */
  private async addFixesTo(parent: HTMLElement): Promise<void> {
    const { client, view, text, found } = this;
    if (view.state.doc !== text) {
      return;
    }
    this.fixes ??= actionsAt(client, text, found.range, "quickfix");
    const key = (one?: Diagnostic) => JSON.stringify([one?.range, one?.message]);
    const own = (await this.fixes)?.filter(({ diagnostics }) => key(diagnostics?.[0]) === key(found)) ?? [];
    const buttons = own.map((fix) =>
      button(fix.isPreferred ? "fix best" : "fix", fix.title, () => {
        applyAction(view, text, fix);
      }),
    );
    const rest = buttons.splice(FIXES_SHOWN);
    const more = button("quiet", `${String(rest.length)} more`, () => {
      more.replaceWith(...rest);
      rest[0]?.focus();
    });
    parent.append(element("div", "fixes", ...buttons, rest.length ? more : ""));
  }
}

function summaryOf(problems: Problem[]): string {
  const counts = SEVERITIES.map((severity) => {
    const count = problems.filter((one) => one.severity === severity).length;
    return count ? `${String(count)} ${NOUNS[severity]}${count > 1 ? "s" : ""}` : "";
  });
  return counts.filter(Boolean).join(", ") || "No errors found";
}

export class ProblemList {
  /** Called when all that is to show about the present text is shown. */
  onSettled: () => void = () => undefined;
  private problems: Problem[] = [];
  private shown?: { text: Text; json: string };
  private timer?: number;
  private round = 0;
  private readonly list = byId("problems", HTMLElement);
  private readonly summary = byId("summary", HTMLElement);
  private readonly unchecked = byId("unchecked", HTMLElement);

  constructor(
    private readonly client: Client,
    private readonly view: EditorView,
  ) {
    // The server pushes syntax errors before it has looked at the types.
    client.onDiagnostics = (text, found) => {
      this.show(text, found);
    };
    this.list.addEventListener("keydown", (event) => {
      this.navigate(event);
    });
  }

  /** To be called when the text, the release or the server has changed. */
  checkSoon(): void {
    const round = ++this.round;
    this.list.ariaBusy = "true";
    this.summary.textContent = this.client.isReady ? "Checking…" : "Not checked yet";
    this.unchecked.textContent = "";
    this.after(BEFORE_CHECK, () => this.check(round));
  }

  clear(): void {
    this.show(this.view.state.doc, []);
    this.checkSoon();
  }

  /** Moves the focus to the best fix of the problem that is nearest to the cursor. */
  async focusFix(): Promise<void> {
    const { doc, selection } = this.view.state;
    if (!this.client.isReady) {
      return;
    }
    if (this.list.ariaBusy === "true") {
      clearTimeout(this.timer);
      await this.check(this.round);
    }
    const at = selection.main.head;
    const distance = ({ span }: Problem) =>
      Math.max(span.from - at, at - span.to, 0) +
      doc.length * Math.abs(doc.lineAt(span.from).number - doc.lineAt(at).number);
    const [nearest] = this.shown?.text === doc ? this.problems.toSorted((a, b) => distance(a) - distance(b)) : [];
    await nearest?.listFixes();
    if (this.view.state.doc === doc) {
      (nearest?.item.querySelector<HTMLElement>(".fix") ?? nearest?.item.querySelector("button"))?.focus();
      say(nearest ? "Enter applies a fix, the arrows choose another, and Escape goes back." : "There is nothing to fix.");
    }
  }

  private after(delay: number, work: () => Promise<void>): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void work(), delay);
  }

  private async check(round: number): Promise<void> {
    const text = this.view.state.doc;
    const report = await this.client.ask<{ items: Diagnostic[] }>("textDocument/diagnostic", text);
    if (report && round === this.round) {
      this.show(text, report.items);
      this.list.ariaBusy = "false";
      this.summary.textContent = summaryOf(this.problems);
      this.after(BEFORE_FIXES, () => this.addDetails(round));
    }
  }

  private async addDetails(round: number): Promise<void> {
    for (const problem of this.problems) {
      await problem.listFixes();
      if (round !== this.round) {
        return;
      }
    }
    const unchecked = await this.client.ask<{ uses: number }>("lenientJava/unchecked", this.view.state.doc);
    if (round === this.round) {
      this.unchecked.textContent = unchecked?.uses ? UNCHECKED : "";
      this.onSettled();
    }
  }

  private show(text: Text, found: Diagnostic[]): void {
    const { client, view, shown } = this;
    const json = JSON.stringify(found);
    if (text !== view.state.doc || (text === shown?.text && json === shown.json)) {
      return;
    }
    this.shown = { text, json };
    this.problems = found.map((one) => new Problem(client, view, text, one)).sort((a, b) => a.span.from - b.span.from);
    this.list.replaceChildren(...this.problems.map(({ item }) => item));
    const underlines = this.problems.map((problem) => ({
      ...problem.span,
      severity: problem.severity,
      message: problem.message,
      renderMessage: () => problem.tooltip(),
    }));
    view.dispatch(setDiagnostics(view.state, underlines));
  }

  private navigate(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (step) {
      const stops = [...this.list.querySelectorAll("button")];
      stops[stops.findIndex((one) => one === event.target) + step]?.focus();
      event.preventDefault();
    } else if (event.key === "Escape") {
      this.view.focus();
    }
  }
}
