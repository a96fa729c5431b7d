import { pipeline } from "@huggingface/transformers";
import type { Embedder } from "#lib/models/model.ts";
import { SESSION_OPTIONS } from "./load-engine.ts";
import { explainLoadFailure } from "./load-network.ts";
import { locateModel } from "./locate-model.ts";
import type { LocateOptions } from "./model-files.ts";

/** Quantised weights would make a word's vector depend on the others in its batch. */
const PRECISION = "fp32";

export async function openEmbedder(model: string, options: LocateOptions): Promise<Embedder> {
  const { folder, name, revision } = await locateModel({ model, precision: PRECISION }, options);
  const facts = {
    backend: "onnx",
    model: name,
    revision,
    precision: PRECISION,
    device: "cpu",
    fallback: null,
  } as const;
  const settings = { dtype: PRECISION, device: "cpu", session_options: SESSION_OPTIONS } as const;
  const extract = await pipeline("feature-extraction", folder, settings).catch((error: unknown) => {
    throw explainLoadFailure(error, facts);
  });
  const known = new Map<string, number[]>();
  return {
    facts,
    async embed(texts) {
      const unknown = texts.filter((text) => !known.has(text));
      if (unknown.length > 0) {
        const vectors = (await extract(unknown, { pooling: "mean", normalize: true })).tolist();
        for (const [index, text] of unknown.entries()) known.set(text, vectors[index]);
      }
      return texts.map((text) => known.get(text) ?? []);
    },
    close: () => extract.dispose(),
  };
}
