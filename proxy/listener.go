package proxy

import (
	"context"
	"net"
	"sync"
)

// clientListener accepts clientConns.
type clientListener struct {
	net.Listener
	life     context.Context
	password string
}

func (l clientListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return newClientConn(l.life, conn, "", l.password), nil
}

// connQueue is a listener whose connections come from within the process.
type connQueue struct {
	conns   chan net.Conn
	closed  chan struct{}
	closing sync.Once
}

func newConnQueue() *connQueue {
	return &connQueue{conns: make(chan net.Conn), closed: make(chan struct{})}
}

func (q *connQueue) push(conn net.Conn) {
	select {
	case q.conns <- conn:
	case <-q.closed:
		conn.Close()
	}
}

func (q *connQueue) Accept() (net.Conn, error) {
	select {
	case conn := <-q.conns:
		return conn, nil
	case <-q.closed:
		return nil, net.ErrClosed
	}
}

func (q *connQueue) Close() error {
	q.closing.Do(func() { close(q.closed) })
	return nil
}

func (*connQueue) Addr() net.Addr { return &net.TCPAddr{} }
