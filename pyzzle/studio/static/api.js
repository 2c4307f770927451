// Calls to the studio's server.
//   await api("rack", {letters})   POSTs JSON to /api/rack and gives the parsed answer
//   await api("lists")             with no body, GETs
// A Blob is sent as it is. A refusal throws an Error whose message is fit to show, in the page's
// language, with the HTTP `status`. A message inside an answer comes in every language: see `shown` in strings.js.
import { language, strings } from "./strings.js";

const t = strings({
  en: {
    gone: "The studio does not answer. Start it again with “pyzzle studio”; your work is kept.",
    broken: "The studio met an unexpected error. Its terminal has the details.",
  },
  ja: {
    gone: "スタジオに接続できません。「pyzzle studio」で起動し直してください。作業内容は残っています。",
    broken: "予期しないエラーが起きました。詳細はターミナルに表示されています。",
  },
});

async function request(path, body) {
  const options = body === undefined ? {}
    : body instanceof Blob ? { method: "POST", body, headers: { "Content-Type": "application/octet-stream" } }
    : { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const headers = { ...options.headers, "Accept-Language": language };
  const response = await fetch(`/api/${path}`, { ...options, headers }).catch(() => { throw new Error(t("gone")); });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw Object.assign(new Error(refusal.error ?? t("broken")), { status: response.status });
}

export const api = async (path, body) => (await request(path, body)).json();
