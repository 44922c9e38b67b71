import { beforeEach } from 'vitest';

// The report has no word of a try that failed, once the next one passes.
beforeEach(({ onTestFailed }) => {
  onTestFailed(({ task }) => {
    const { stack, message, diff } = task.result.errors.at(-1);
    console.error(`This try failed: ${stack ?? message}\n${diff ?? ''}`);
  });
});
