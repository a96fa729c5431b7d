import type { Role } from "#lib/schema/access/viewer.ts";

export const ROLE_TITLES: Record<Role, string> = {
  owner: "Owner",
  annotator: "Annotator",
  viewer: "Viewer",
  worker: "Worker",
};

export const ROLE_POWERS: Record<Role, string> = {
  owner: "Does everything, including running models and reading files on the server.",
  annotator: "Labels one study, blind, and sees nothing else.",
  viewer: "Reads and exports everything, and changes nothing.",
  worker:
    "Runs models for this app, with tomscope worker. It sees their prompts, and nothing else.",
};

const DAY = new Intl.DateTimeFormat("en", { dateStyle: "medium" });

export function formatDay(time: string): string {
  return DAY.format(new Date(time));
}
