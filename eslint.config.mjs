import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

/** Imports run one way: lsp, cli → workspace, mcp → core. */
const layer = (files, regex, message) => ({
  files: [files],
  rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
});

export default defineConfig(
  { ignores: ['dist', '.vscode-test'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ['**/*.{mjs,cjs}'],
    rules: { 'no-undef': 'off', '@typescript-eslint/no-require-imports': 'off' },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  {
    files: ['{client,server}/src/**/*.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  layer(
    'server/src/core/**',
    '^node:(?!path$)|^vscode|^(\\.\\./)+(workspace|mcp|lsp|cli)/',
    'The core does no I/O and knows no editor.',
  ),
  layer(
    'server/src/workspace/**',
    '^vscode|^(\\.\\./)+(mcp|lsp|cli)/',
    'workspace/ builds on the core alone.',
  ),
  layer(
    'server/src/mcp/**',
    '^vscode$|^(\\.\\./)+(workspace|lsp|cli)/',
    'mcp/ builds on the core alone.',
  ),
  layer(
    'server/src/lsp/**',
    '^vscode$|^(\\.\\./)+cli/',
    'The language server does not know the command line.',
  ),
  layer(
    'client/src/**',
    'server/src/(?!protocol$|core/formats/detect$)',
    'The client shares only protocol.ts and core/formats/detect.ts.',
  ),
);
