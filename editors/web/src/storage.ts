// What outlasts a reload. Each value has a key of its own, so that two windows do not undo each other's work.
import { say } from "./dom";

// The number is the version of the format.
const PREFIX = "lenient-java/1/";

/** A browser may forbid storage, and then nothing was stored. */
export function stored(): Map<string, string> {
  try {
    const own = Object.entries<string>(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return new Map(own.map(([key, value]) => [key.slice(PREFIX.length), value]));
  } catch {
    return new Map();
  }
}

export function store(key: string, value: string | null): void {
  try {
    if (value === null) {
      localStorage.removeItem(PREFIX + key);
    } else {
      localStorage.setItem(PREFIX + key, value);
    }
  } catch {
    say("This browser cannot save your code, so a reload would lose it. Download it to keep it.");
  }
}

export function onStoredElsewhere(listener: (key: string, value: string) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX) && newValue !== null) {
      listener(key.slice(PREFIX.length), newValue);
    }
  });
}
