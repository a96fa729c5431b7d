/** Keeps up to `width` calls under way, and yields their results in the order of the inputs. */
export async function* mapInOrder<Input, Output>(
  inputs: AsyncIterable<Input>,
  width: number,
  work: (input: Input) => Promise<Output>,
): AsyncIterable<Output> {
  const underWay: Promise<Output>[] = [];
  for await (const input of inputs) {
    const result = work(input);
    // A failure is thrown when its turn comes; until then it must not count as unhandled.
    result.catch(() => {});
    underWay.push(result);
    if (underWay.length === width) yield* underWay.splice(0, 1);
  }
  yield* underWay;
}
