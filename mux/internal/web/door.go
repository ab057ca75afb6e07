package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// A door decides who gets in.
type door struct {
	secret      string
	public      *url.URL          // nil without --url
	certificate *x509.Certificate // nil without TLS
}

var headers = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
	"X-Frame-Options":              "DENY",
	"X-Content-Type-Options":       "nosniff",
	"Referrer-Policy":              "no-referrer",
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Cache-Control":                "no-store",
}

func (d door) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range headers {
			w.Header().Set(name, value)
		}
		if !d.answersTo(r.Host) {
			http.Error(w, "mytty web does not answer to this name; give it as --url", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// answersTo keeps out a site that has pointed its own name at this machine. Any port will do, since a tunnel has its own.
func (d door) answersTo(host string) bool {
	isPublic := d.public != nil && strings.EqualFold(withoutPort(host), d.public.Hostname())
	return isPublic || d.isOwnName(host)
}

func (d door) isOwnName(host string) bool {
	isCertified := d.certificate != nil && d.certificate.VerifyHostname(withoutPort(host)) == nil
	return isCertified || isLoopback(withoutPort(host))
}

func withoutPort(host string) string { return (&url.URL{Host: host}).Hostname() }

func isLoopback(name string) bool {
	return strings.EqualFold(name, "localhost") || net.ParseIP(name).IsLoopback()
}

// isOwnPage reports whether a request comes from the page that we served. A proxy may have changed its Host.
func (d door) isOwnPage(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	isPublic := d.public != nil && strings.EqualFold(origin, d.public.Scheme+"://"+d.public.Host)
	isDirect := d.isOwnName(r.Host) && strings.EqualFold(origin, d.scheme()+"://"+r.Host)
	return isPublic || isDirect
}

func (d door) isSecret(guess string) bool {
	got, want := sha256.Sum256([]byte(guess)), sha256.Sum256([]byte(d.secret))
	return subtle.ConstantTimeCompare(got[:], want[:]) == 1
}

func (d door) scheme() string {
	if d.certificate != nil {
		return "https"
	}
	return "http"
}

// parsePublic returns nil for no URL, and otherwise spells its host as a browser's Origin does.
func parsePublic(text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	public, err := url.Parse(text)
	if err != nil || public.Hostname() == "" || public.User != nil || strings.ContainsAny(text, "?#") {
		return nil, errors.New("--url is the page's address as a browser sees it, such as https://box.example.net/")
	}
	isPrivate := public.Scheme == "https" || public.Scheme == "http" && isLoopback(public.Hostname())
	if !isPrivate {
		return nil, errors.New("--url must start with https://, unless it names this machine's loopback")
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[public.Scheme]
	public.Host = strings.TrimSuffix(public.Host, usualPort)
	return public.JoinPath("/"), nil // the page finds its files from there
}

// address returns where a browser finds the page.
func (d door) address(local *net.TCPAddr) (*url.URL, error) {
	if d.public != nil {
		return d.public, nil
	}
	names := []string{local.IP.String()}
	if d.certificate != nil {
		names = append(names, d.certificate.DNSNames...)
		for _, ip := range d.certificate.IPAddresses {
			names = append(names, ip.String())
		}
		names = slices.DeleteFunc(names, func(name string) bool {
			return strings.Contains(name, "*") || d.certificate.VerifyHostname(name) != nil
		})
	}
	if len(names) == 0 {
		return nil, errors.New("the certificate names no single host; give the page's address as --url")
	}
	return &url.URL{Scheme: d.scheme(), Host: net.JoinHostPort(names[0], strconv.Itoa(local.Port)), Path: "/"}, nil
}
