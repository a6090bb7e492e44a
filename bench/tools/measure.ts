export function median(samples: number[]): number {
  if (samples.length === 0) throw new Error('There is nothing to take a median of.');
  const sorted = samples.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

type Sampler = (round: number) => Promise<number | number[]>;

/** The median of each sampler. They take turns, in an order that reverses each round, so drift hits all alike. */
export async function interleave<Name extends string>(
  rounds: number,
  samplers: Record<Name, Sampler>,
): Promise<Record<Name, number>> {
  const turns = Object.entries<Sampler>(samplers).map(([name, take]) => ({ name, take, samples: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { take, samples } of turns) samples.push(...[await take(round)].flat());
    turns.reverse();
  }
  return Object.fromEntries(turns.map(({ name, samples }) => [name, median(samples)])) as Record<Name, number>;
}

export async function medianOf(rounds: number, sampler: Sampler): Promise<number> {
  return (await interleave(rounds, { sampler })).sampler;
}
