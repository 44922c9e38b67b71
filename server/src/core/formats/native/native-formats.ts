import { claudeCodeFormat } from '../claude-code';
import { codexFormat } from '../codex';
import { copilotFormat } from '../copilot';
import { cursorFormat } from '../cursor';
import { geminiFormat } from '../gemini';

/** In the order in which they win a disagreement. */
export const NATIVE_FORMATS = [
  claudeCodeFormat,
  codexFormat,
  cursorFormat,
  copilotFormat,
  geminiFormat,
];

export const NATIVE_MANIFESTS = NATIVE_FORMATS.flatMap((format) =>
  format.manifests.map((file) => ({ format, file })),
);
