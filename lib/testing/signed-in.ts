import { createLiveSource } from "#lib/client/live-source.ts";
import type { InviteRequest } from "#lib/schema/access/access.ts";
import type { App } from "./app.ts";

/** Serves on loopback as if behind a proxy, so that everyone must sign in. */
export const WITH_SIGN_IN = ["--no-demo", "--url", "http://tom.example"];

/** Somebody with a session or a token. */
export class Caller {
  constructor(
    private readonly app: App,
    readonly headers: Record<string, string> = {},
  ) {}

  get source() {
    return createLiveSource(this.app.url, this.headers);
  }

  get workbench() {
    return this.source.workbench;
  }

  /** For Playwright's `context.addCookies`. */
  get cookies() {
    const [name = "", value = ""] = (this.headers.cookie ?? "").split("=");
    return [{ name, value, url: this.app.url }];
  }

  fetch(address: string, init: RequestInit = {}) {
    return fetch(this.app.url + address, { redirect: "manual", ...init, headers: this.headers });
  }

  /** Accepts a link in this caller's browser, and gives who they are afterwards. */
  async open(link: string, name?: string) {
    const body = JSON.stringify({ name });
    const reply = await this.fetch(`/api/v1${new URL(link).pathname}`, { method: "POST", body });
    if (!reply.ok) throw new Error((await reply.json()).error.message);
    const cookie = reply.headers.getSetCookie()[0]?.split(";")[0];
    return cookie ? new Caller(this.app, { cookie }) : this;
  }

  /** Invites somebody, who joins in a browser of their own. */
  async invite(name: string, request: InviteRequest) {
    const { url } = await this.workbench.createInvite(request);
    return new Caller(this.app).open(url, name);
  }

  async token(...request: Parameters<Caller["workbench"]["createToken"]>) {
    const { token } = await this.workbench.createToken(...request);
    return new Caller(this.app, { authorization: `Bearer ${token}` });
  }
}

/** The link that the running server printed. */
export async function ownersLink(app: App): Promise<string> {
  const [link] = await app.printed(/http\S+\/join\/\S+(?=\n)/);
  return link;
}

/** Starts the server with sign-in, and gives its owner. Restart with `app.serve(WITH_SIGN_IN)`. */
export async function serveWithSignIn(app: App): Promise<Caller> {
  await app.serve(WITH_SIGN_IN);
  return new Caller(app).open(await ownersLink(app));
}
