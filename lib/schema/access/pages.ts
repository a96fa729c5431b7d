import { type Audience, isAdmitted, type Role } from "./viewer.ts";

/** Whom each page is for. The server refuses a page that is not listed. */
export const PAGES = {
  "/sign-in": ["anyone"],
  "/join/{token}": ["anyone"],
  "/annotate": ["annotator", "viewer"],
  "/annotate/{id}": ["annotator"],
  "/runs": ["viewer"],
  "/compare": ["viewer"],
  "/traces": ["viewer"],
  "/traces/{id}": ["viewer"],
  "/rules": ["viewer"],
  "/rules/transfer": ["viewer"],
  "/datasets": ["viewer"],
  "/studies/{id}/results": ["viewer"],
  "/studies/{id}/review": ["viewer"],
  "/studies/new": ["owner"],
  "/studies/{id}": ["viewer"],
  "/training": ["viewer"],
  "/training/comparisons/{id}": ["viewer"],
  "/training/{id}": ["viewer"],
  "/tours": ["viewer"],
  "/present": ["viewer"],
  "/playground": ["owner"],
  "/access": ["owner"],
} as const satisfies Record<string, Audience[]>;

export type PageAddress = keyof typeof PAGES;

export function mayOpen(role: Role | null, page: PageAddress): boolean {
  return PAGES[page].some((audience) => isAdmitted(role, audience));
}

export function homeOf(role: Role | null): string {
  if (role === null || role === "worker") return "/sign-in";
  return role === "annotator" ? "/annotate" : "/runs";
}
