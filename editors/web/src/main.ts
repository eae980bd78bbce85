// Joins the parts of the page.
import { Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { applyToAll } from "./actions";
import { Client } from "./client";
import { byId, onPress, say } from "./dom";
import { Drafts } from "./drafts";
import { javaEditor } from "./editor";
import { showType } from "./hover";
import { fragmentOf, sharedIn } from "./links";
import { ProblemList } from "./problems";
import { copy, download } from "./saving";
import { keepForOffline, showState } from "./status";
import { store, stored } from "./storage";

const client = new Client();
const view = new EditorView({ parent: byId("editor", HTMLElement) });
const problems = new ProblemList(client, view);
const drafts: Drafts = new Drafts(view, [
  javaEditor(client, () => void problems.focusFix()),
  EditorView.updateListener.of(({ docChanged, transactions }) => {
    if (docChanged) {
      say("");
      if (!transactions.some((one) => one.annotation(Transaction.remote))) {
        drafts.save();
      }
      problems.checkSoon();
    }
  }),
]);

/** A list whose choice is remembered. */
function setting(id: string, apply: (value: string) => void): HTMLSelectElement {
  const list = byId(id, HTMLSelectElement);
  const saved = stored().get(id);
  list.selectedIndex = Math.max(0, [...list.options].findIndex(({ value }) => value === saved));
  list.addEventListener("change", () => {
    store(id, list.value);
    apply(list.value);
  });
  apply(list.value);
  return list;
}

function useRelease(value: string): void {
  client.setRelease(Number(value));
  problems.clear();
}

byId("release", HTMLElement).append(...RELEASES.toReversed().map((one) => new Option(String(one))));
const release = setting("release", useRelease);
setting("theme", (value) => {
  document.documentElement.dataset.theme = value;
});

const treeBox = byId("tree-box", HTMLDetailsElement);

async function showTree(): Promise<void> {
  const text = view.state.doc;
  const tree = treeBox.open ? await client.ask<{ text: string }>("lenientJava/tree", text) : null;
  if (text === view.state.doc) {
    byId("tree", HTMLElement).textContent = tree?.text ?? "";
  }
}

async function share(): Promise<void> {
  const link = new URL(location.href);
  link.hash = await fragmentOf({ text: view.state.doc.toString(), release: Number(release.value) });
  await copy(link.href, "Link copied. It holds the code itself, so anyone who has it can read the code.");
}

async function openLink(): Promise<void> {
  try {
    const shared = await sharedIn(location.hash.slice(1));
    if (shared) {
      if (RELEASES.includes(shared.release)) {
        release.value = String(shared.release);
        release.dispatchEvent(new Event("change"));
      }
      drafts.openShared(shared.text);
      // Or a reload would open the link again, in place of what was made of it.
      history.replaceState(null, "", location.pathname + location.search);
    }
  } catch (error) {
    say((error as Error).message);
  }
}

onPress("imports", () => applyToAll(client, view, "source.addMissingImports", "No import is missing, of the classes that are known."));
onPress("wrap", () => applyToAll(client, view, "refactor.rewrite.wrap", "Only a fragment of Java, with no class around it, can be wrapped."));
onPress("type", () => showType(client, view));
onPress("copy", () => copy(view.state.doc.toString(), "Code copied."));
onPress("download", () => download(client, view.state.doc));
onPress("share", share);
onPress("retry", () => client.start());
onPress("clear", () => {
  drafts.replace("");
  view.focus();
  say("Cleared. Undo brings the code back.");
});
onPress("reset", () => {
  drafts.reset();
  view.focus();
});
treeBox.addEventListener("toggle", () => void showTree());
addEventListener("hashchange", () => void openLink());

drafts.onSwitch = () => {
  say("");
  problems.clear();
};
problems.onSettled = () => void showTree();
client.onMessage = say;
client.onState = (state) => {
  showState(state);
  if (state.kind === "ready") {
    useRelease(release.value);
    keepForOffline().catch(console.warn);
  } else if (state.kind === "failed") {
    problems.clear();
  }
};
void openLink();
void client.start();
