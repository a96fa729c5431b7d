import type { Terms } from "#lib/schema/dataset.ts";
import type { DatasetFacts } from "../format.ts";

const FROM_TOMI = {
  licence: "CC BY-NC 4.0, since it derives from ToMi",
  training: "unknown",
  republishing: "forbidden",
} as const;
const TOMI_CREDIT = "Le, Boureau and Nickel 2019";

/** A non-commercial licence counts as forbidding republishing, since a site's use is not known. */
export const TERMS = {
  tomi: { ...FROM_TOMI, credit: TOMI_CREDIT, licence: "CC BY-NC 4.0" },
  tomiFixed: {
    ...FROM_TOMI,
    credit: `Wilf et al., with fixes by Sclar et al. ToMi: ${TOMI_CREDIT}`,
  },
  tomiParaphrased: { ...FROM_TOMI, credit: `Sclar et al.; Kim et al. 2025. ToMi: ${TOMI_CREDIT}` },
  perceptTomi: { ...FROM_TOMI, credit: `Jung et al. 2024. ToMi: ${TOMI_CREDIT}` },
  hiTom: {
    credit: "the Hi-ToM authors, arXiv 2310.16755",
    licence: "Apache-2.0",
    training: "unknown",
    republishing: "allowed",
  },
  tomRl: {
    credit: "Lu, Zhang, Song, Fan and Wang 2025",
    licence: "MIT for the Hi-ToM rows; CC BY-NC 4.0 for the ToMi and ExploreToM rows",
    training: "unknown",
    republishing: "forbidden",
  },
  exploreTom: {
    credit: "Sclar et al. 2025",
    licence: "CC BY-NC 4.0",
    training: "allowed",
    republishing: "forbidden",
  },
  bigTom: {
    credit: "Gandhi, Fränken, Gerstenberg and Goodman 2023",
    licence: "MIT",
    training: "unknown",
    republishing: "allowed",
  },
  classic: {
    credit: "Kosinski; Ullman; Dodell-Feder et al.",
    licence: "Unclear: the tables come from an MIT repository that does not own the stories",
    training: "unknown",
    republishing: "unknown",
  },
  advCsfb: {
    credit: "Shapira et al. 2023",
    licence: "None given",
    training: "unknown",
    republishing: "forbidden",
  },
  simpleTom: {
    credit: "Gu et al. 2024",
    licence: "ODC-By",
    training: "unknown",
    republishing: "allowed",
  },
  fantom: {
    credit: "Kim et al. 2023",
    licence: "MIT, for evaluation only",
    training: "forbidden",
    republishing: "unknown",
  },
  fantomCopy: {
    credit: "Kim et al. 2023, as reshaped by the EnigmaToM project",
    licence: "None given for this copy. FANToM is MIT, for evaluation only",
    training: "forbidden",
    republishing: "forbidden",
  },
  decrypto: {
    credit: "Lupu, Willi and Foerster 2025",
    licence: "CC BY-NC 4.0",
    training: "unknown",
    republishing: "forbidden",
  },
  openTom: {
    credit: "Xu, Zhao, Zhu, Du and He 2024",
    licence: "CC BY-NC 4.0. Keep it away from services that might train on it",
    training: "forbidden",
    republishing: "forbidden",
  },
  tomBench: {
    credit: "Chen et al. 2024",
    licence: "MIT, for evaluation only",
    training: "forbidden",
    republishing: "allowed",
  },
  tomChallenges: {
    credit: "Ma, Gao and Xu 2023",
    licence: "None given",
    training: "unknown",
    republishing: "forbidden",
  },
} satisfies Record<string, Terms>;

/** `part` tells the files of one benchmark apart. It often starts with the benchmark's name. */
export function datasetOf(benchmark: string, part: string, terms: Terms): DatasetFacts {
  const repeatsName = part.toLowerCase().startsWith(benchmark.toLowerCase());
  const rest = repeatsName ? part.slice(benchmark.length).replace(/^[\s_-]+/, "") : part;
  return { name: rest === "" ? benchmark : `${benchmark} · ${rest}`, ...terms };
}
