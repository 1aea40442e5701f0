// Keeps the client for use offline, and notices when the server has a newer one.

const RUNNING = new URL("..", import.meta.url).pathname.split("/").at(-2);
const LOOK_EVERY = 60 * 60 * 1000;

/** Whether a reload would bring another release. The service worker, if any, answers for the one that it holds. */
export async function isOutdated() {
  try {
    const reply = await fetch("release.txt", { cache: "no-store" });
    return reply.ok && reply.headers.get("Content-Type")?.startsWith("text/plain") === true && (await reply.text()) !== RUNNING;
  } catch {
    return false;
  }
}

/** @param {() => void} onOutdated */
export function followReleases(onOutdated) {
  // Browsers have service workers only over HTTPS and on localhost.
  const { serviceWorker } = /** @type {Partial<Navigator>} */ (navigator);
  const compare = async () => (await isOutdated()) && onOutdated();
  const look = () => {
    if (document.hidden) return;
    serviceWorker?.register("service-worker.js").then((registration) => registration.update()).catch(() => {});
    compare();
  };
  serviceWorker?.addEventListener("controllerchange", compare);
  document.addEventListener("visibilitychange", look);
  addEventListener("online", look);
  setInterval(look, LOOK_EVERY);
  look();
}
