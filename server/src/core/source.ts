export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

/** A stretch of one file's text, by offsets. */
export interface Spot {
  source: Source;
  start: number;
  end: number;
}

/** One file's text. As in an editor, a byte order mark is no part of the text. */
export class Source {
  private starts?: number[];

  constructor(readonly file: string, readonly text: string, readonly bom = false) {}

  get eol(): string {
    return /\r\n|\r|\n/.exec(this.text)?.[0] ?? '\n';
  }

  private get lineStarts(): number[] {
    if (!this.starts) {
      this.starts = [0];
      const lineEnd = /\r\n?|\n/g;
      while (lineEnd.test(this.text)) this.starts.push(lineEnd.lastIndex);
    }
    return this.starts;
  }

  spot(start: number, end: number): Spot {
    return { source: this, start, end };
  }

  /** The line around an offset, without its line end. */
  lineAt(offset: number): Spot {
    const start = offset - this.position(offset).character;
    const rest = /[^\r\n]*/y;
    rest.lastIndex = start;
    return this.spot(start, start + (rest.exec(this.text)?.[0].length ?? 0));
  }

  position(offset: number): Position {
    const starts = this.lineStarts;
    const clamped = Math.min(offset, this.text.length);
    let [line, above] = [0, starts.length];
    while (above - line > 1) {
      const middle = (line + above) >> 1;
      if ((starts[middle] ?? 0) <= clamped) line = middle;
      else above = middle;
    }
    return { line, character: clamped - (starts[line] ?? 0) };
  }
}

export const textOf = ({ source, start, end }: Spot): string => source.text.slice(start, end);

export const rangeOf = ({ source, start, end }: Spot): Range => ({ start: source.position(start), end: source.position(end) });

export const spansLines = (spot: Spot): boolean => /[\r\n]/.test(textOf(spot));

export const holds = (spot: Spot, offset: number): boolean => spot.start <= offset && offset <= spot.end;

/** The place for a finding about a path that has no text to point into. */
export const wholePath = (file: string): Spot => new Source(file, '').spot(0, 0);
