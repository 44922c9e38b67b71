/** Makes a value when it is first asked for. A pattern with `\p{L}` costs too much to make at every start. */
export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}
