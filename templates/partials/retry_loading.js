// If a script or a style sheet fails to load, this says so and reloads the page, since a browser
// never asks twice for a module. It is part of the page, so that it cannot fail to load itself.
{
  const MAX_RELOADS = 8;
  const reloads = history.state?.reloads ?? 0;
  let hasFailed = false;
  let hasTyped = false;

  const retry = async (url) => {
    const notice = document.getElementById("load-failure");
    // A reload must not lose what was typed, or send a form again.
    const mayReload = () => !hasTyped && notice.dataset.method === "GET" && reloads < MAX_RELOADS;
    notice.hidden = false;
    for (let tries = reloads; mayReload(); tries++) {
      await new Promise((resolve) => setTimeout(resolve, Math.min(2 ** tries, 20) * 500 * (1 + Math.random())));
      // Ask first, because a reload that fails ends on an error page, which would not try again.
      const response = await fetch(url, { cache: "reload" }).catch(() => null);
      if (response && response.status !== 429 && response.status < 500 && mayReload()) {
        // A page that a reload alone would not bring back holds the form that leads to it.
        const form = document.getElementById("before-reload");
        if (form && !document.hidden) {
          await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)), redirect: "manual" }).catch(() => null);
        }
        history.replaceState({ reloads: reloads + 1 }, "");
        return location.reload();
      }
    }
    notice.querySelector("span").hidden = true;
  };

  const onError = ({ target }) => {
    if (hasFailed || !target.matches?.('script, link[rel="stylesheet"]')) return;
    const url = target.src ?? target.href;
    if (!url.startsWith(`${location.origin}/`)) return; // A browser's extension may add its own.
    hasFailed = true;
    if (document.readyState === "loading") document.addEventListener("readystatechange", () => retry(url), { once: true });
    else retry(url);
  };
  addEventListener("error", onError, true);
  addEventListener("input", () => (hasTyped = true));
  addEventListener("load", () => reloads && !hasFailed && history.replaceState(null, ""));
}
