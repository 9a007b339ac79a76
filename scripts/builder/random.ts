/** A seeded xorshift32 generator. It uses only exactly rounded arithmetic, so its sequence is platform-independent. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  }

  /** From 0 up to, but not including, 1. */
  nextFloat(): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) / 2 ** 32;
  }

  nextInteger(limit: number): number {
    return Math.floor(this.nextFloat() * limit);
  }

  /** Like `nextInteger`, but biased towards 0. */
  nextSkewedInteger(limit: number): number {
    const fraction = this.nextFloat();
    return Math.floor(fraction * fraction * limit);
  }

  /** A triangular distribution from -1 to 1. */
  nextTriangular(): number {
    return this.nextFloat() - this.nextFloat();
  }

  nextBoolean(probability: number): boolean {
    return this.nextFloat() < probability;
  }

  /** Returns the result of `generateItem` with `probability`, and otherwise undefined. */
  generateOptional<T>(probability: number, generateItem: () => T): T | undefined {
    return this.nextBoolean(probability) ? generateItem() : undefined;
  }

  pick<T>(choices: ArrayLike<T>): T {
    return choices[this.nextInteger(choices.length)];
  }

  pickWeighted<T>(choices: readonly (readonly [weight: number, choice: T])[]): T {
    let rest = this.nextFloat() * choices.reduce((sum, [weight]) => sum + weight, 0);
    return choices.find(([weight]) => (rest -= weight) < 0)![1];
  }

  /** The length has a geometric distribution with `mean`. */
  generateList<T>(mean: number, generateItem: (position: number) => T): T[] {
    const items: T[] = [];
    while (this.nextBoolean(mean / (mean + 1))) items.push(generateItem(items.length));
    return items;
  }

  /** Like `generateList`, but never empty. */
  generateNonEmptyList<T>(mean: number, generateItem: (position: number) => T): T[] {
    return [generateItem(0), ...this.generateList(mean - 1, (position) => generateItem(position + 1))];
  }

  /** Shares that add up to `total`, each at least `minimum`. As in real data, a few of them are very large. */
  split(total: number, shareCount: number, minimum = 0): number[] {
    const shares = new Array<number>(shareCount).fill(minimum);
    for (let rest = total - minimum * shareCount; rest > 0; rest--) shares[this.nextSkewedInteger(shareCount)]++;
    return this.shuffle(shares);
  }

  shuffle<T>(items: T[]): T[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.nextInteger(last + 1);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  }
}

export function generateArray<T>(count: number, generateItem: (index: number) => T): T[] {
  const items: T[] = [];
  for (let index = 0; index < count; index++) items.push(generateItem(index));
  return items;
}
