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
import type { Transport } from "../transport.ts";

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

export function accessCalls({ request, perform, list, jsonBody }: Transport): AccessCalls {
  const segment = encodeURIComponent;

  return {
    getOffer: (token) => request(`/join/${segment(token)}`),
    join: (token, body) => request(`/join/${segment(token)}`, jsonBody("POST", body)),
    signOut: () => perform("/session", { method: "DELETE" }),
    listInvites: () => list("/invites"),
    createInvite: (body) => request("/invites", jsonBody("POST", body)),
    revokeInvite: (id) => perform(`/invites/${segment(id)}`, { method: "DELETE" }),
    listPeople: () => list("/people"),
    removePerson: (id) => perform(`/people/${segment(id)}`, { method: "DELETE" }),
    createSignInLink: (id) => request(`/people/${segment(id)}/link`, { method: "POST" }),
    listTokens: () => list("/tokens"),
    createToken: (body) => request("/tokens", jsonBody("POST", body)),
    revokeToken: (id) => perform(`/tokens/${segment(id)}`, { method: "DELETE" }),
  };
}
