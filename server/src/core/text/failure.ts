/** Why a path could not be used. `cause` completes a sentence that starts with the path. */
export class Failure {
  constructor(
    readonly cause: string,
    readonly overLimit = false,
  ) {}
}
