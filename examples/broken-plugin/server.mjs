// Once the entry loads, this shows what a crash looks like in the tree.
console.error('The ledger file is missing.');
process.exit(3);
