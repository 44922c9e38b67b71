// The process that runs servers and clients for the language server, and makes their copies.
import {
  createMessageConnection,
  IPCMessageReader,
  IPCMessageWriter,
} from 'vscode-languageserver/node';
import { serveSessions } from '../../mcp/loader';
import { closeTreesAndExit, endTreesOnExit } from '../../mcp/process-tree';
import { serveCopies } from './copies';

const parent = createMessageConnection(
  new IPCMessageReader(process),
  new IPCMessageWriter(process),
);

// First, so that processes end before their folders are removed.
endTreesOnExit();
serveSessions(parent);
serveCopies(parent);
// This fires however the language server ends, a kill included.
process.on('disconnect', () => void closeTreesAndExit(0));
parent.listen();
