import type {
  ApiToken,
  Invite,
  InviteRequest,
  Joined,
  JoinRequest,
  NewApiToken,
  Offer,
  Person,
  SignInLink,
  TokenRequest,
} from "#lib/schema/access/access.ts";

export interface AccessCalls {
  getOffer(token: string): Promise<Offer>;
  join(token: string, request: JoinRequest): Promise<Joined>;
  signOut(): Promise<void>;
  listInvites(): Promise<Invite[]>;
  createInvite(request: InviteRequest): Promise<Invite>;
  revokeInvite(id: string): Promise<void>;
  listPeople(): Promise<Person[]>;
  removePerson(id: string): Promise<void>;
  createSignInLink(personId: string): Promise<SignInLink>;
  listTokens(): Promise<ApiToken[]>;
  createToken(request: TokenRequest): Promise<NewApiToken>;
  revokeToken(id: string): Promise<void>;
}

type Sender = (path: string, init?: RequestInit) => Promise<Response>;

export function accessCalls(
  send: Sender,
  jsonBody: (method: string, body: unknown) => RequestInit,
): AccessCalls {
  const segment = encodeURIComponent;
  const read = async (path: string, init?: RequestInit) => (await send(path, init)).json();
  const list = async (path: string) => (await read(path)).items;

  async function remove(path: string): Promise<void> {
    await send(path, { method: "DELETE" });
  }

  return {
    getOffer: (token) => read(`/join/${segment(token)}`),
    join: (token, request) => read(`/join/${segment(token)}`, jsonBody("POST", request)),
    signOut: () => remove("/session"),
    listInvites: () => list("/invites"),
    createInvite: (request) => read("/invites", jsonBody("POST", request)),
    revokeInvite: (id) => remove(`/invites/${segment(id)}`),
    listPeople: () => list("/people"),
    removePerson: (id) => remove(`/people/${segment(id)}`),
    createSignInLink: (id) => read(`/people/${segment(id)}/link`, { method: "POST" }),
    listTokens: () => list("/tokens"),
    createToken: (request) => read("/tokens", jsonBody("POST", request)),
    revokeToken: (id) => remove(`/tokens/${segment(id)}`),
  };
}
