// Requests of which only the newest counts, since replies may arrive out of order.
import { api } from "../api.js";

/** `region` is busy while a request is open, and `alert` shows a refusal. */
export function latest(region, alert) {
  let newest = 0;

  function cancel() {
    region.setAttribute("aria-busy", false);
    alert.textContent = "";
    return ++newest;
  }

  async function ask(path, body, show, failed) {
    const mine = cancel();
    region.setAttribute("aria-busy", true);
    const [reply, error] = await api(path, body).then((reply) => [reply], (error) => [null, error]);
    if (mine !== newest) return;
    cancel();
    if (!error) return show(reply);
    alert.textContent = error.message;
    failed?.(error);
  }

  return { ask, cancel };
}
