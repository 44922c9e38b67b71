export const CODEX_NAMESPACE = 'com.openai';
export const CODEX_FIELDS = ['interface', 'apps', 'hooks'];
export const COPILOT_NAMESPACE = 'com.github.copilot';
