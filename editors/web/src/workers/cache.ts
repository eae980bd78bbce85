/** Where the site's files are kept for use offline. Two copies of the site on one host have one each. */
export const CACHE = `lenient-java ${new URL(".", location.href).href}`;

export const address = (name: string) => new URL(name, location.href).href;
