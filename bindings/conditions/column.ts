// The input that the core needs for each query: an interval of possible values for every speaker.

/** A closed interval. */
export interface Interval {
  readonly low: number;
  readonly high: number;
  /** A value that the interval does not contain. The core then assumes every other value to be possible. */
  readonly excluded?: number;
}

/** A speaker index if non-negative, or else the bitwise complement of a group index. */
export type SpeakerSelector = number;

/** A speaker gets the range of the last case that selects it, or else `defaultRange`. */
export interface IntervalColumn {
  readonly defaultRange: Interval;
  readonly cases: readonly { readonly selector: SpeakerSelector; readonly range: Interval }[];
}
