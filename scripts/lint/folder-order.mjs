// An ESLint rule that lets a folder import only from the folders listed before it.
import path from 'node:path';
import { importsIn } from './imports.mjs';

export const folderOrder = {
  meta: {
    type: 'problem',
    schema: [{ type: 'object', required: ['root', 'folders'] }],
    messages: {
      unlisted: 'Put this file in one of {{folders}}, or give its folder a place in that order.',
      outside: '{{own}}/ may import no code from outside {{folders}}.',
      later: '{{own}}/ may not import {{other}}/, which comes after it in {{folders}}.',
    },
  },
  create: (context) => ({
    Program() {
      const { filename, sourceCode } = context;
      const [{ root, folders }] = context.options;
      const folderOf = (file) => path.relative(root, file).split(path.sep)[0];
      const own = folderOf(filename);
      const data = { own, folders: folders.join(', ') };
      if (!folders.includes(own)) {
        context.report({ loc: { line: 1, column: 0 }, messageId: 'unlisted', data });
        return;
      }
      for (const { target, offset } of importsIn(sourceCode.text, filename)) {
        const other = folderOf(target);
        const loc = sourceCode.getLocFromIndex(offset);
        if (other === '..' && !target.endsWith('.json')) {
          context.report({ loc, messageId: 'outside', data });
        } else if (folders.indexOf(other) > folders.indexOf(own)) {
          context.report({ loc, messageId: 'later', data: { ...data, other } });
        }
      }
    },
  }),
};
