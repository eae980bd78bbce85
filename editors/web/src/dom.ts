/** Strings become text nodes. Nothing in this page is ever read as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function button(className: string, label: string, press: () => void): HTMLButtonElement {
  const made = element("button", className, label);
  made.addEventListener("click", press);
  return made;
}

export function byId<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`The page lacks #${id}`);
  }
  return found;
}

export function onPress(id: string, act: () => unknown): void {
  byId(id, HTMLButtonElement).addEventListener("click", act);
}

/** Shows what came of the user's last action. */
export function say(message: string): void {
  byId("notice", HTMLElement).textContent = message;
}
