/** Settings for a property test. PLUGLENS_MORE_RUNS=10 tries ten times as many inputs. */
export const seeded = (seed, runs) => ({
  seed,
  numRuns: runs * Number(process.env.PLUGLENS_MORE_RUNS ?? 1),
});
