package main

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net"
	"strconv"
	"strings"
)

const defaultListen = "127.0.0.1:8765"

// listenOn takes a bare port to be on loopback. With anyPort, a free port replaces a default that is taken.
func (s *settings) listenOn(address string, anyPort bool) (net.Listener, error) {
	wanted := cmp.Or(address, defaultListen)
	if !strings.Contains(wanted, ":") {
		wanted = "127.0.0.1:" + wanted
	}
	listener, err := net.Listen("tcp", wanted)
	if err != nil && anyPort && address == "" {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return nil, fmt.Errorf("%w: choose another address with --listen", err)
	}
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() && s.password == "" {
		s.password = rand.Text()
		notify("%s can be reached from other machines, so it needs a password. Use any user name, and %s", listener.Addr(), s.password)
	}
	return listener, nil
}

// listenBeside listens on the port after another listener's, or on any if that is taken.
func listenBeside(other net.Listener) (net.Listener, error) {
	at := other.Addr().(*net.TCPAddr)
	listener, err := net.Listen("tcp", net.JoinHostPort(at.IP.String(), strconv.Itoa(at.Port+1)))
	if err != nil {
		return net.Listen("tcp", net.JoinHostPort(at.IP.String(), "0"))
	}
	return listener, nil
}

// serveOnLoopback starts a server on any free port, and returns its address.
func serveOnLoopback(server func(net.Listener) error) (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	go serve(server, listener)
	return listener.Addr().String(), nil
}

// localAddress is how this machine reaches a listener.
func localAddress(listener net.Listener) string {
	at := listener.Addr().(*net.TCPAddr)
	if at.IP.IsUnspecified() {
		return net.JoinHostPort("127.0.0.1", strconv.Itoa(at.Port))
	}
	return at.String()
}
