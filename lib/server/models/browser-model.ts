import { existsSync, openAsBlob } from "node:fs";
import { stat } from "node:fs/promises";
import path from "node:path";
import { type ListedModel, listOnHub } from "#lib/models/onnx/hub-cache.ts";
import { openHubFile } from "#lib/models/onnx/hub-client.ts";
import { locateModel } from "#lib/models/onnx/locate-model.ts";
import { type LocatedModel, rowsGraphOf } from "#lib/models/onnx/model-files.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import {
  type BrowserFile,
  type BrowserModel,
  type BrowserModelRequest,
  type ModelFileRequest,
  RUNTIME,
} from "#lib/schema/models/browser-model.ts";
import { appRoot, cacheDirectory } from "#lib/server/paths.ts";
import { shortId } from "#lib/server/store/ids.ts";

export const RUNTIME_PREFIX = "/runtime/";

export function runtimeFolder(): string {
  return path.join(appRoot(), "dist", "runtime");
}

/** Changes when the file does, so that a browser never runs a stale copy. */
export async function fileVersion(file: string): Promise<string> {
  const { size, mtimeMs } = await stat(file);
  return shortId(path.basename(file), size, mtimeMs);
}

/** A model on the Hub is only listed: its size is wanted before anything is downloaded. */
function listModel(request: BrowserModelRequest): Promise<LocatedModel | ListedModel> {
  return locateModel(request, { cacheDirectory: cacheDirectory() }, listOnHub);
}

async function measure(
  model: LocatedModel | ListedModel,
  name: string,
): Promise<{ bytes: number; version: string }> {
  if ("listing" in model) {
    const listed = model.listing.siblings.find(({ rfilename }) => rfilename === name);
    return { bytes: listed?.size ?? 0, version: model.revision };
  }
  const file = path.join(model.folder, name);
  return { bytes: (await stat(file)).size, version: await fileVersion(file) };
}

export async function describeBrowserModel(request: BrowserModelRequest): Promise<BrowserModel> {
  const listed = await listModel(request);
  const { name: model, revision, precision, trained } = listed;
  const { size } = await stat(path.join(runtimeFolder(), RUNTIME.binary));
  const binary = `${RUNTIME_PREFIX}${RUNTIME.binary}?version=${size}`;
  const files: BrowserFile[] = [{ name: RUNTIME.binary, bytes: size, parts: [binary] }];
  for (const name of listed.files.filter((file) => file !== rowsGraphOf(precision))) {
    const { bytes, version } = await measure(listed, name);
    const query = new URLSearchParams({ model: request.model, precision, name, version });
    files.push({ name, bytes, parts: [`/api/v1/browser-model/file?${query}`] });
  }
  return { model, revision, precision, trained, runtime: RUNTIME_PREFIX, files };
}

/** From disk, or else passed on from the Hub, so that the page talks to no other host. */
export async function getModelFile(
  request: ModelFileRequest,
  signal: AbortSignal,
): Promise<Response> {
  const { name } = request;
  const listed = await listModel(request);
  if (!listed.files.includes(name) || (await measure(listed, name)).version !== request.version) {
    throw new TomscopeError("not-found", "The model's files have changed. Reload the page.");
  }
  const file = path.join(listed.folder, name);
  const onHub = { model: request.model, commit: request.version, name };
  const body = existsSync(file) ? await openAsBlob(file) : (await openHubFile(onHub, signal)).body;
  return new Response(body, { headers: { "content-type": "application/octet-stream" } });
}
