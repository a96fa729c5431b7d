import { z } from "zod";
import { Named } from "../named.ts";
import { Role } from "./viewer.ts";

export const MAX_NAME_LENGTH = 60;

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const UNPRINTABLE = /[\p{Control}\p{Surrogate}\p{Bidi_Control}]/u;

/** Equal for names that differ only in case, spacing, width or invisible characters. */
export function nameKey(name: string): string {
  const visible = name.replace(INVISIBLE, "").normalize("NFKC");
  // Through upper case, so that "ß" meets "ss".
  const caseless = visible.toLowerCase().toUpperCase().toLowerCase().normalize("NFKC");
  return caseless.replace(/\s+/g, " ").trim();
}

export const DisplayName = z
  .string()
  .trim()
  .max(MAX_NAME_LENGTH, `Use at most ${MAX_NAME_LENGTH} characters.`)
  .refine((name) => nameKey(name) !== "", "Type a name.")
  .refine((name) => !UNPRINTABLE.test(name), "Leave out line breaks and control characters.");

const ForStudy = z.string().optional().describe("A study's id. For an annotator, and only then.");

export const InviteRequest = z.object({ role: Role.exclude(["owner", "worker"]), study: ForStudy });
export type InviteRequest = z.infer<typeof InviteRequest>;

export const Invite = z
  .object({
    id: z.string(),
    url: z.string().describe("Works for any number of people, until it is revoked."),
    role: Role,
    study: Named.nullable(),
    people: z.array(z.string()).describe("The names of those who came by it."),
    createdAt: z.string(),
  })
  .meta({ id: "Invite" });
export type Invite = z.infer<typeof Invite>;

export const Person = z
  .object({
    id: z.string(),
    name: z.string(),
    role: Role,
    studies: z.array(Named),
    hasAccess: z.boolean(),
    createdAt: z
      .string()
      .nullable()
      .describe("`null` for a study's annotator who has no account. A sign-in link makes one."),
  })
  .meta({ id: "Person" });
export type Person = z.infer<typeof Person>;

export const SignInLink = z.object({ url: z.string(), expiresAt: z.string() });
export type SignInLink = z.infer<typeof SignInLink>;

export const TokenRequest = z.object({
  name: DisplayName.describe("Signs the labels of an annotator's token."),
  role: Role,
  study: ForStudy,
});
export type TokenRequest = z.infer<typeof TokenRequest>;

export const ApiToken = z
  .object({
    id: z.string(),
    name: z.string(),
    role: Role,
    study: Named.nullable(),
    createdAt: z.string(),
  })
  .meta({ id: "ApiToken" });
export type ApiToken = z.infer<typeof ApiToken>;

export const NewApiToken = ApiToken.extend({
  token: z.string().describe("Shown only now. Send it as `Authorization: Bearer TOKEN`."),
});
export type NewApiToken = z.infer<typeof NewApiToken>;

/** What a link offers to the browser that opened it. */
export const Offer = z.object({
  kind: z.enum(["invite", "sign-in"]),
  role: Role,
  study: Named.nullable(),
  name: z.string().nullable().describe("Who the caller will be. `null`: they must pick a name."),
});
export type Offer = z.infer<typeof Offer>;

export const JoinRequest = z.object({ name: DisplayName.optional() });
export type JoinRequest = z.infer<typeof JoinRequest>;

export const Joined = z.object({ page: z.string().describe("Where to go next.") });
export type Joined = z.infer<typeof Joined>;
