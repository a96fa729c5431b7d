export const OPENTOM_STORIES = "meta_data.json";

/** Each entry is one set of questions. Where it has two names, the first is the newer file. */
export const OPENTOM_QUESTIONS = [
  ["location_cg_fo.json"],
  ["location_cg_so.json"],
  ["location_fg_fo_new.json", "location_fg_fo.json"],
  ["location_fg_so_new.json", "location_fg_so.json"],
  ["multihop_fo.json"],
  ["multihop_so.json"],
  ["attitude.json"],
];

/** The name of the file that tags the questions of a ToMi story file. */
export function traceNameOf(name: string): string {
  return `${name.replace(/\.[^.]*$/, "")}.trace`;
}
