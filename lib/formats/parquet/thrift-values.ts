import { readVarInt } from "hyparquet/src/thrift.js";
import { readerOf } from "./byte-reader.ts";

/** The types of Thrift's compact protocol, in which a Parquet file describes itself. */
const TYPE = { stop: 0, true: 1, false: 2, byte: 3, double: 7, binary: 8, list: 9, struct: 12 };
const LONG_LIST = 15;
const DOUBLE_BYTES = 8;

/**
 * Whether the struct at the start of the bytes claims more values than the limit. One byte can
 * stand for an object, and five for a list of millions, so this is asked before it is decoded.
 */
export function hasMoreValues(bytes: Buffer, limit: number): boolean {
  const reader = readerOf(bytes);
  const nextByte = (): number => reader.view.getUint8(reader.offset++);
  const nextSize = (): number => readVarInt(reader) >>> 0;
  let count = 0;

  function skipStruct(): void {
    for (let mark = nextByte(); (mark & 0xf) !== TYPE.stop && count <= limit; mark = nextByte()) {
      const hasOwnId = mark >> 4 === 0;
      if (hasOwnId) nextSize();
      count += 1;
      const type = mark & 0xf;
      if (type !== TYPE.true && type !== TYPE.false) skipValue(type);
    }
  }

  function skipList(): void {
    const mark = nextByte();
    const size = mark >> 4 === LONG_LIST ? nextSize() : mark >> 4;
    count += size;
    for (let index = 0; index < size && count <= limit; index += 1) skipValue(mark & 0xf);
  }

  function skipValue(type: number): void {
    if (type === TYPE.struct) skipStruct();
    else if (type === TYPE.list) skipList();
    else if (type === TYPE.double) reader.offset += DOUBLE_BYTES;
    else if (type <= TYPE.byte) nextByte();
    else {
      const number = nextSize();
      if (type === TYPE.binary) reader.offset += number;
    }
  }

  skipStruct();
  return count > limit;
}
