import { groupBy } from "#lib/lists/grouping.ts";
import { sortedBy } from "#lib/lists/sorted-by.ts";
import { Random } from "./random.ts";

/** Members that share a tag, directly or through others, are one group. */
function groupByTags<Member>(members: Member[], tagsOf: (member: Member) => string[]): Member[][] {
  const parents = new Map<string, string>();
  function rootOf(tag: string): string {
    let root = tag;
    while (parents.has(root)) root = parents.get(root) ?? root;
    if (root !== tag) parents.set(tag, root);
    return root;
  }
  for (const member of members) {
    const [first = "", ...others] = tagsOf(member).map(rootOf);
    for (const other of others) if (other !== first) parents.set(other, first);
  }
  return [...groupBy(members, (member) => rootOf(tagsOf(member)[0] ?? "")).values()];
}

/**
 * Gives each member a donor with which it shares no tag. Each gives once, unless one group is over
 * half of all: then the others give to it in turn. With a single group, nobody has a donor.
 */
export function derange<Member>(
  members: Member[],
  tagsOf: (member: Member) => string[],
  seed: number,
): Map<Member, Member> {
  const random = Random.seeded(seed);
  const shuffled = <Value>(values: Value[]): Value[] =>
    sortedBy(values, () => random.between(0, 2 ** 31));

  const groups = shuffled(groupByTags(members, tagsOf)).map(shuffled);
  if (groups.length < 2) return new Map();
  const largest = groups.reduce((most, group) => (group.length > most.length ? group : most));
  const rest = groups.filter((group) => group !== largest).flat();
  const circle = [...largest, ...rest];
  // Groups lie side by side, so a step as long as the largest always leaves one's own.
  const donorAt = (index: number): Member | undefined =>
    index < largest.length
      ? rest[index % rest.length]
      : circle[(index + largest.length) % circle.length];
  return new Map(circle.map((member, index) => [member, donorAt(index) as Member]));
}
