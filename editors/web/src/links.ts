// Code in a link's fragment, which a browser never sends to a server.
const VERSION = "1";
// A short link can unpack to gigabytes.
const MOST_BYTES = 2_000_000;

export interface Shared {
  text: string;
  release: number;
}

export async function fragmentOf({ text, release }: Shared): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URLSearchParams({ v: VERSION, release: String(release), code }).toString();
}

function limit(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) {
        throw new RangeError();
      }
      output.enqueue(chunk);
    },
  });
}

/** Null for a fragment that is not ours. Throws an error for the user where it cannot be read. */
export async function sharedIn(fragment: string): Promise<Shared | null> {
  const fields = new URLSearchParams(fragment);
  if (!fields.has("v")) {
    return null;
  }
  if (fields.get("v") !== VERSION) {
    throw new Error("This link was made by a newer version of the page, and cannot be opened here.");
  }
  try {
    const base64 = (fields.get("code") ?? "").replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit());
    return { text: await new Response(unpacked).text(), release: Number(fields.get("release")) };
  } catch (cause) {
    throw new Error("This link cannot be opened: it was cut short or changed, or holds over 2 MB of code.", { cause });
  }
}
