package gui

import (
	"encoding/binary"
	"net"
	"os"
	"path/filepath"
)

// An authority file is a list of entries: a 16-bit address family, then an
// address, a display number, a scheme and a secret, each after its length.
const (
	familyIPv4  = 0
	familyIPv6  = 6
	familyLocal = 256 // the address is a host name
	familyAny   = 0xffff

	cookieScheme     = "MIT-MAGIC-COOKIE-1"
	maxAuthoritySize = 1 << 20
)

// findCookie returns the secret for display number at server, or nil.
func findCookie(env []string, server net.Addr, number string) []byte {
	family, address := authorityAddress(server)
	for data := readAuthority(env); len(data) >= 2; {
		entryFamily := binary.BigEndian.Uint16(data)
		data = data[2:]
		var fields [4]string
		for i := range fields {
			if len(data) < 2 {
				return nil
			}
			end := 2 + int(binary.BigEndian.Uint16(data))
			if end > len(data) {
				return nil
			}
			fields[i], data = string(data[2:end]), data[end:]
		}
		sameHost := entryFamily == familyAny || entryFamily == family && fields[0] == address
		if sameHost && (fields[1] == "" || fields[1] == number) && fields[2] == cookieScheme {
			return []byte(fields[3])
		}
	}
	return nil
}

// authorityAddress returns server as authority files name it.
func authorityAddress(server net.Addr) (family uint16, address string) {
	if tcp, ok := server.(*net.TCPAddr); ok && !tcp.IP.IsLoopback() {
		if ip := tcp.IP.To4(); ip != nil {
			return familyIPv4, string(ip)
		}
		return familyIPv6, string(tcp.IP)
	}
	name, _ := os.Hostname()
	return familyLocal, name
}

func readAuthority(env []string) []byte {
	path := lookup(env, "XAUTHORITY")
	if home := lookup(env, "HOME"); path == "" && home != "" {
		path = filepath.Join(home, ".Xauthority")
	}
	// Reading a pipe or a device might never end.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxAuthoritySize {
		return nil
	}
	data, _ := os.ReadFile(path)
	return data
}
