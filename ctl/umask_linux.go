package ctl

// ownUmask is nil, since the server can read it.
var ownUmask *int
