// A vitest reporter that counts the tests that `needs` left out, by reason.
export default class LeftOut {
  onTestRunEnd(modules) {
    const counts = new Map();
    for (const module of modules) {
      for (const test of module.children.allTests('skipped')) {
        const reason = test.result().note ?? 'Not chosen, or its set-up failed';
        counts.set(reason, (counts.get(reason) ?? 0) + 1);
      }
    }
    for (const [reason, count] of counts) console.log(`Left out ${count}: ${reason}`);
  }
}
