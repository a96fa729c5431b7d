import { z } from "zod";
import { ArchivedQuery } from "../manage.ts";

const several = (description: string): z.ZodType =>
  z.array(z.string()).optional().describe(`${description} May be repeated.`);

export const ItemQuery = z.object({
  asks: several("`belief` or `fact`."),
  order: several("The question's depth."),
  fails: several("A shortcut that is not right on the item, or `all`."),
  events: several("`model` or `edited` where not parsed; `disputed` where a model's miss gold."),
  gold: several("`confirmed` or `contradicted` by the engine, or `unread`."),
});

export const FilterQuery = ItemQuery.extend({
  q: z.string().max(1000).optional().describe("Words, or a phrase in quotes."),
  run: several("A run's id. An archived run is listed when it is named."),
  ...ArchivedQuery.shape,
  judged: several("A model judge's label, as `LABEL by JUDGE`."),
  outcome: several("`right`, `wrong`, `no-answer` or `ungraded`."),
  label: several("A label, or `none`."),
  verdict: several("The checker's verdict."),
  steps: several("`false` where a step is, else `true` where one was checked, else `unchecked`."),
  follows: several("A shortcut that gives the model's answer."),
  rules: several("A status that one of its rules has."),
  wrote: several("The key of a rule group that it wrote."),
  obeyed: several("The key of a rule group that it wrote, and whose prediction it answered."),
  without: several("The key of a rule group that it did not write."),
});

export const BY_METADATA = "Filter on a metadata column with `meta.COLUMN=VALUE`.";
