// Preloaded under Wine 8, where a socket with TCP keep-alive, as fetch makes them, cannot connect.
const net = require('node:net');

net.Socket.prototype.setKeepAlive = function () {
  return this;
};
