// Node parses all of a file before it runs any, so the two commands that are waited for most have
// a bundle each. This file is not bundled: it can import nothing else.
const name = process.argv[2];
if (name === 'check') void import('./main-check');
else if (name === 'lsp') void import('./main-lsp');
else void import('./main-other');
