import { wordSet } from "#lib/text/tokens.ts";

/** Keywords are dealt from these. Changing them changes every seed's games. */
export const KEYWORDS = [
  ...wordSet(`airport anchor apple army autumn baby bakery bank beach bee bicycle bird blood boat
  bone book bread bridge camera candle castle cat cave cheese chess church circus clock cloud coffee
  computer cow crown dance desert diamond doctor dog dragon dream drum egg engine farm fire fish
  flower football forest fox garden ghost glass gold guitar hammer hat heart horse hospital hotel ice
  island judge key king kitchen knife ladder letter library lion magic map market mirror money monkey
  moon mountain museum music needle newspaper night ocean painting pencil piano pirate planet poison
  police prison rabbit radio rain river road robot rocket rope salt school sheep shoe snake snow
  soldier spider storm sugar sun sword tea telephone tent theatre thief tooth tower train tree
  umbrella volcano war wedding whale wheel window wine winter wolf`),
];

/** The embedding baseline takes its hints from these and from the keywords. */
export const HINT_WORDS = [
  ...wordSet(`acrobat actor album alarm ambulance android antidote ape archer arrest art ash
  astronaut attic aviation axe bacon balloon ballet banana bandit bark barn barrel basket battle bead
  beak beard bell berry bishop blade blizzard bloom blossom bonnet boot bottle bouquet branch brass
  breakfast brewery brick bride broadcast brush bucket bull burglar butter butterfly cab cabin cactus
  cake calendar calf camel camp canal candy cannon canoe canvas canyon cap captain car carpet carriage
  cash cathedral cattle cavern cell cellar chain chalk chapel checkmate chef chick chimney chimpanzee
  chocolate choir cider clinic clown coal coast cobra coin comet compass concert cook copper coral
  cottage court crater cream crime crop crystal cup current cyclist dagger dairy dawn deer dentist
  desk detective dinner dolphin door dough drama drizzle duck dune dusk eagle earth editor elephant
  emerald emperor envelope eruption espresso exam fairy feather fence ferry field film flag flame flight
  flood flour flute fog fork fortress fountain frog frost fruit fuel fur galaxy gallery gate gem
  general glacier globe glove goal goat grain grape grass grave guard guest gun hail harbour hare harp
  harvest haunted hay headline helmet highway hill hive honey hoof hour hurricane infant ink inn insect
  ivory jail jam jazz jewel journal journey juggler jungle jury kettle kitten knight knot lake lamb lamp
  lantern latte lava law lawn leaf leather lemon lens leopard lesson lighthouse lightning lizard loaf
  loan lock locomotive machine mail marriage mask meadow medicine melody metal midnight milk mine minute
  mist motor mouse mug nail navy nest nightmare novel nurse oak oasis officer orbit orchard orchestra
  oven owl paddle page palace paper parrot passport pasture patient pawn peak pear pearl pedal pen pepper
  percussion petal phantom photograph pie pig pilot pine pistol poem pond pony port portrait prayer
  priest prince professor pulse puppy queen railway raincoat reef referee reflection rhythm rifle ring
  robbery rose ruby runway saddle sail sailor salmon sand sandal satellite sauce saw scale scarf
  scissors screen sculpture sea seed sewing shadow shark shell shepherd shield ship shop shore signal
  silk silver skeleton ski skull sky sleep sleet smoke sneaker sock software song soup spear spell
  spice spirit spoon spring stable stadium stage stair stamp star statue steam steel stone stove
  stream street string student submarine summer summit sunrise surgeon sweet swim syrup table teacher
  temple thread throne thunder ticket tide tiger timber toast toddler tool torch toxin tractor traffic
  treasure trial troop trumpet tunnel turret tyre valley vault vein venom village vineyard violin
  voyage wagon wall wallet waltz wand warrior wasp watch waterfall wave wax weapon weather web wheat
  whisker wind wing wire witch wizard wood wool wrench yacht yolk zoo`),
  ...KEYWORDS,
];
