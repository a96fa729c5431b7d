import { wordSet } from "#lib/text/tokens.ts";

const VERBS_BY_CLASS = {
  be: "be",
  have: "have own hold contain keep store house shelter safeguard harbor harbour guard enclose",
  /** Says where somebody or something is. */
  stay: `stay remain sit stand wait rest linger hang live locate situate position station reside
    play work chat talk cook study relax lounge`,
  go: `go walk run step move head hurry rush dash race sprint jog stroll wander saunter amble stride
    march skip hop jump leap bound creep crawl sneak tiptoe slither slink sidle shuffle fly bolt
    dart storm travel drive ride climb pop burst barge stumble limp scurry scamper trot venture`,
  come: "come arrive enter visit approach reach appear join",
  return: "return reenter re-enter reappear",
  leave: "leave exit depart quit vacate flee escape withdraw retreat disappear vanish",
  take: "take grab pick remove get fetch retrieve lift pull snatch steal collect seize",
  put: `put place set lay drop hide stow stash tuck slip stick stuff pack deposit conceal bury throw
    toss shove push slide dump transfer shift relocate carry bring convey transport lead`,
  see: "see watch notice observe witness spy spot peek peep glimpse realize realise know",
  look: "look check search peer glance stare rummage inspect examine",
  find: "find discover",
  open: "open unlock",
  close: "close shut lock",
  tell: "tell say lie claim whisper announce shout inform explain mention yell write declare",
  call: "call phone text ring message email",
  sleep: "sleep nap doze",
  wake: "wake awaken awake",
  /** Whatever is liked or wanted, nothing has happened. */
  like: `like love adore enjoy prefer want wish crave fancy admire cherish treasure dislike hate
    loathe detest despise abhor fear need relish appreciate`,
  /** Harmless, unless done to a thing that the story tracks. */
  pastime: `smile laugh giggle grin sing hum whistle dance yawn sneeze cough sigh cry wave nod eat
    drink wear buy use grate bake help unpack tidy feel shine rain snow bark chirp`,
  alter: `paint attach add wrap cover fill break crack bend tie bind glue tape mark label engrave etch
    carve draw doodle sign stamp sticker decorate polish clean wash dye stain spray coat scratch
    dent tear rip cut trim sharpen drill sew stitch embroider replace swap exchange switch tune retune adjust
    modify upgrade install mount secure fasten laminate burn charge recharge drain reset program
    repair fix fold inflate deflate wind apply affix insert extend spill poison salt dip soak
    sprinkle tighten loosen change customize personalize inscribe highlight annotate calibrate`,
  hear: "hear overhear",
  trust: "believe trust doubt distrust disbelieve",
  /** Known to bear on beliefs in ways that the events cannot express. */
  beyond: `think suspect guess imagine expect assume suppose dream pretend try plan decide
    intend hope promise refuse fail forget remind ask listen learn read show point
    give hand pass send lend borrow sell lose destroy follow chase block blind distract trick fool
    deceive warn alert notify summon interrupt obscure obstruct screen shield divert occupy signal gesture reveal face fall turn remember pay seem pocket swallow`,
} as const;

type VerbClass = keyof typeof VERBS_BY_CLASS;

const IRREGULAR = `be:am,is,are,was,were,been,being have:has,had go:goes,went,gone come:came run:ran
  hold:held keep:kept sit:sat stand:stood hang:hung stride:strode leap:leapt creep:crept sneak:snuck
  slink:slunk fly:flew,flown drive:drove,driven ride:rode,ridden leave:left flee:fled
  withdraw:withdrew,withdrawn take:took,taken get:got,gotten steal:stole,stolen lay:laid
  hide:hid,hidden stick:stuck throw:threw,thrown slide:slid bring:brought lead:led see:saw,seen
  know:knew,known find:found tell:told say:said lie:lying write:wrote,written ring:rang sleep:slept
  wake:woke,woken awake:awoke sing:sang eat:ate,eaten drink:drank wear:wore buy:bought feel:felt
  shine:shone break:broke,broken bend:bent bind:bound draw:drew,drawn tear:tore,torn wind:wound
  think:thought forget:forgot,forgotten hear:heard overhear:overheard give:gave,given send:sent
  lend:lent sell:sold lose:lost fall:fell,fallen pay:paid show:shown burn:burnt`;

export type Verb = { base: string; class: VerbClass | "unknown" };

function regularForms(base: string): string[] {
  if (base === "be") return [base];
  if (/[^aeiou]y$/.test(base)) {
    const stem = base.slice(0, -1);
    return [base, `${stem}ies`, `${stem}ied`, `${base}ing`];
  }
  if (base.endsWith("e")) {
    return [base, `${base}s`, `${base}d`, `${base}ing`, `${base.slice(0, -1)}ing`];
  }
  const stems = [base, base + base.slice(-1)];
  const present = /(?:s|sh|ch|x)$/.test(base) ? `${base}es` : `${base}s`;
  return [base, present, ...stems.flatMap((stem) => [`${stem}ed`, `${stem}ing`])];
}

/** A form that two verbs share goes to the one listed first. */
function verbsByForm(): Map<string, Verb> {
  const verbs = new Map<string, Verb>();
  for (const [name, bases] of Object.entries(VERBS_BY_CLASS)) {
    for (const base of wordSet(bases)) {
      const verb = { base, class: name as VerbClass };
      for (const form of regularForms(base)) if (!verbs.has(form)) verbs.set(form, verb);
    }
  }
  for (const entry of wordSet(IRREGULAR)) {
    const [base = "", ...forms] = entry.split(/[:,]/);
    const verb = verbs.get(base);
    for (const form of forms) if (verb) verbs.set(form, verb);
  }
  return verbs;
}

const VERBS = verbsByForm();

export function verbOf(form: string): Verb | undefined {
  return VERBS.get(form);
}

export const MODALS = wordSet("will would can could may might must shall should");
export const AUXILIARIES = wordSet("am is are was were been being has have had do does did");
