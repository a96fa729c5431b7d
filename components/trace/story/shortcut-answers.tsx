import type { CheckedRecord } from "#lib/schema/record.ts";
import { SHORTCUTS } from "#lib/story/shortcuts/registry.ts";
import { phraseKey } from "#lib/text/tokens.ts";
import { countOf } from "#lib/text/wording.ts";
import { OutcomeMark } from "../header/outcome-mark.tsx";
import type { Palette } from "../palette.ts";
import { Passage } from "../text/passage.tsx";
import { Drawer } from "./story-drawers.tsx";

const SHOWN_LENGTH = 60;

interface Group {
  answer: string;
  shortcuts: (typeof SHORTCUTS)[number][];
  isFollowed: boolean;
  isRight: boolean;
}

/** Shortcuts that agree share a line. The model's answer leads. */
function groupsOf(record: CheckedRecord): Group[] {
  const groups = new Map<string, Group>();
  for (const shortcut of SHORTCUTS) {
    const answer = record.shortcuts?.[shortcut.name];
    if (!answer) continue;
    const group = groups.get(phraseKey(answer)) ?? {
      answer,
      shortcuts: [],
      isFollowed: record.shortcutsFollowed?.includes(shortcut.name) ?? false,
      isRight: record.shortcutsRight?.includes(shortcut.name) ?? false,
    };
    group.shortcuts.push(shortcut);
    groups.set(phraseKey(answer), group);
  }
  return [...groups.values()].sort((a, b) => Number(b.isFollowed) - Number(a.isFollowed));
}

function summarise({ shortcutsRight, shortcutsFollowed, modelAnswer }: CheckedRecord): string {
  const followed = shortcutsFollowed?.length ?? 0;
  const counts = [
    shortcutsRight !== null && `${shortcutsRight.length || "None"} right`,
    modelAnswer !== null &&
      `${followed ? countOf(followed, "gives", "give") : "none gives"} the model's answer`,
  ];
  return counts.filter(Boolean).join(" · ");
}

interface ShortcutAnswersProps {
  record: CheckedRecord;
  palette: Palette;
  isOpenAtFirst: boolean;
}

export function ShortcutAnswers({ record, palette, isOpenAtFirst }: ShortcutAnswersProps) {
  const groups = groupsOf(record);
  if (groups.length === 0) return null;

  return (
    <Drawer
      title="What shortcuts would answer"
      hint={summarise(record)}
      isOpenAtFirst={isOpenAtFirst}
    >
      <dl className="grid grid-cols-[fit-content(55%)_1fr] items-baseline gap-x-4 gap-y-1.5 text-[0.8125rem]">
        {groups.map(({ answer, shortcuts, isFollowed, isRight }) => (
          <div key={answer} className="contents">
            <dt className="flex flex-wrap items-center gap-x-2">
              <Passage text={answer} palette={palette} length={SHOWN_LENGTH} />
              {isRight && <OutcomeMark outcome="right" />}
              {isFollowed && <strong className="font-semibold text-xs">= model's answer</strong>}
            </dt>
            <dd className="text-muted">
              {shortcuts.map(({ name, title, description }, index) => (
                <span key={name} title={description}>
                  {index > 0 && " · "}
                  {title}
                </span>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Drawer>
  );
}
