import { check } from './commands/check';
import { run } from './run';

run({ check: () => check });
