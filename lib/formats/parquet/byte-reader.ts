/** The cursor that hyparquet's decoders take. */
export function readerOf(bytes: Buffer): { view: DataView; offset: number } {
  return { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
}
