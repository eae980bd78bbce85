// The service worker, which keeps a copy of the site so that it opens with no network.
import { address, CACHE } from "./cache";

declare const self: ServiceWorkerGlobalScope;
/** A hashed file never changes. `version` changes with the named ones, so that the browser sees an update. */
declare const FILES: { hashed: string[]; named: string[]; version: string };

const [hashed, named] = [FILES.hashed.map(address), FILES.named.map(address)];

/** The page comes last, so that a kept page never names a file that was not kept. */
async function keep(): Promise<void> {
  const cache = await caches.open(CACHE);
  const kept = (await cache.keys()).map((request) => request.url);
  await cache.addAll(hashed.filter((url) => !kept.includes(url)));
  await cache.addAll(named.map((url) => new Request(url, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function dropOlderFiles(): Promise<void> {
  const cache = await caches.open(CACHE);
  const older = (await cache.keys()).filter(({ url }) => !hashed.includes(url) && !named.includes(url));
  await Promise.all(older.map((request) => cache.delete(request)));
  await self.clients.claim();
}

const copyOf = (url: string) => caches.match(url, { cacheName: CACHE, ignoreVary: true });

self.addEventListener("install", (event) => {
  event.waitUntil(keep());
});
self.addEventListener("activate", (event) => {
  event.waitUntil(dropOlderFiles());
});
self.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (hashed.includes(url)) {
    event.respondWith(copyOf(url).then((copy) => copy ?? fetch(event.request)));
  } else if (named.includes(url)) {
    event.respondWith(fetch(event.request).catch(async () => (await copyOf(url)) ?? Response.error()));
  }
});
