// What the page says about the checker itself.
import type { ServerState } from "./client";
import { byId } from "./dom";

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(0);

export function showState(state: ServerState): void {
  const [progress, label] = [byId("progress", HTMLProgressElement), byId("loading-label", HTMLElement)];
  byId("loading", HTMLElement).hidden = state.kind === "ready";
  progress.hidden = state.kind === "failed";
  byId("retry", HTMLElement).hidden = state.kind !== "failed";
  for (const control of document.querySelectorAll<HTMLButtonElement>(".needs-checker")) {
    control.disabled = state.kind !== "ready";
  }
  if (state.kind === "downloading") {
    progress.value = state.loaded / state.total;
    label.textContent = `Loading the checker: ${megabytes(state.loaded)} of ${megabytes(state.total)} MB. You can type meanwhile.`;
  } else if (state.kind === "starting") {
    progress.removeAttribute("value");
    label.textContent = "Starting the checker. You can type meanwhile.";
  } else if (state.kind === "failed") {
    // The last line of a traceback says what went wrong.
    label.textContent = `The checker has stopped, so your code is not checked: ${state.reason.trim().split("\n").at(-1) ?? ""}`;
  }
}

/** To be called once the checker has loaded, so that no file is downloaded twice. */
export async function keepForOffline(): Promise<void> {
  // Browsers allow this only over HTTPS and on localhost.
  if ("serviceWorker" in navigator) {
    await navigator.serviceWorker.register("service-worker.js");
    await navigator.serviceWorker.ready;
    byId("offline", HTMLElement).hidden = false;
  }
}
