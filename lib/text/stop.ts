/** Thrown to give up a reading. That is routine, and an `Error` would spend its time on a stack. */
export class Stop {
  constructor(readonly message: string) {}
}
