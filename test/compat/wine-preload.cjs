// Preloaded into Node under Wine, to make up for two things that Wine does differently from Windows.
const net = process.getBuiltinModule('node:net');

// Wine does not have the socket options, and the error would fail every connection.
net.Socket.prototype.setKeepAlive = function () {
  return this;
};
process.binding('tcp_wrap').TCP.prototype.setKeepAlive = () => 0;

// Wine replaces these with folders of its own, which would outlive the sandbox.
process.env.USERPROFILE = process.env.SANDBOX_HOME;
process.env.TEMP = process.env.TMP = process.env.SANDBOX_TEMP;
