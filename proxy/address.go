package proxy

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"webvet/scope/weburl"
)

// IsPrivate reports whether u is a file, or on a host that PublicOnly would refuse.
// A host that cannot be resolved is not known to be private.
func (p *Proxy) IsPrivate(ctx context.Context, u weburl.URL) bool {
	if u.IsFile() {
		return true
	}
	ctx, cancel := context.WithTimeout(ctx, p.options.Timeout)
	defer cancel()
	addresses, err := p.upstream.addressesOf(ctx, u.Hostname())
	return err == nil && !slices.ContainsFunc(addresses, isPublic)
}

var (
	// reserved holds what IANA's special-purpose registries mark as not globally reachable,
	// beyond what netip knows and the ranges for documentation, which lead nowhere.
	reserved = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("100.64.0.0/10"),
		netip.MustParsePrefix("192.0.0.0/24"), netip.MustParsePrefix("198.18.0.0/15"),
		netip.MustParsePrefix("240.0.0.0/4"), netip.MustParsePrefix("2001::/32"),
	}
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	nat64      = netip.MustParsePrefix("64:ff9b::/96")
	sixToFour  = netip.MustParsePrefix("2002::/16")
)

func isPublic(ip netip.Addr) bool { return !isPrivate(ip) }

func isPrivate(ip netip.Addr) bool {
	ip = ip.Unmap().WithZone("")
	switch octets := ip.As16(); {
	case nat64.Contains(ip):
		return isPrivate(netip.AddrFrom4([4]byte(octets[12:])))
	case sixToFour.Contains(ip):
		return isPrivate(netip.AddrFrom4([4]byte(octets[2:])))
	case !ip.IsGlobalUnicast(), ip.IsPrivate(), ip.Is6() && !globalIPv6.Contains(ip):
		return true
	}
	return slices.ContainsFunc(reserved, func(block netip.Prefix) bool { return block.Contains(ip) })
}

// isLocalhost reports whether a name means loopback without asking DNS (RFC 6761).
func isLocalhost(name string) bool {
	name = strings.ToLower(strings.TrimSuffix(name, "."))
	return name == "localhost" || strings.HasSuffix(name, ".localhost")
}

// ownAddresses are those at which the proxy's listeners can be reached.
type ownAddresses struct {
	mu        sync.RWMutex
	listeners []netip.AddrPort
	// interfaces is filled once there is a listener on all of them.
	interfaces []netip.Addr
}

func (o *ownAddresses) add(listener net.Addr) {
	address, err := netip.ParseAddrPort(listener.String())
	if err != nil {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.listeners = append(o.listeners, address)
	if address.Addr().IsUnspecified() {
		assigned, _ := net.InterfaceAddrs()
		for _, one := range assigned {
			if prefix, err := netip.ParsePrefix(one.String()); err == nil {
				o.interfaces = append(o.interfaces, prefix.Addr())
			}
		}
	}
}

func (o *ownAddresses) has(address netip.AddrPort) bool {
	o.mu.RLock()
	defer o.mu.RUnlock()
	ip := address.Addr().Unmap().WithZone("")
	return slices.ContainsFunc(o.listeners, func(listener netip.AddrPort) bool {
		if listener.Port() != address.Port() {
			return false
		}
		everywhere := listener.Addr().IsUnspecified()
		return ip == listener.Addr() || ip.IsUnspecified() || everywhere && (ip.IsLoopback() || slices.Contains(o.interfaces, ip))
	})
}

// named reports whether a route leads to a listener by its text alone. Other names are caught when they are resolved.
func (o *ownAddresses) named(to route) bool {
	host, port, _ := net.SplitHostPort(to.address())
	is := func(host string) bool {
		address, err := netip.ParseAddrPort(net.JoinHostPort(host, port))
		return err == nil && o.has(address)
	}
	if isLocalhost(host) {
		return is("127.0.0.1") || is("::1")
	}
	return is(host)
}
