//! A port for a server that must be told its own before it starts.

use std::net::{SocketAddr, TcpListener, TcpStream};

/// A port that was merely let go could be given to another test meanwhile. One that has closed a connection is given to
/// no one for a minute, but a server that asks for it by number gets it.
pub fn reserve() -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let _caller = TcpStream::connect(address).unwrap();
    // The end that closes first is the one that lingers.
    drop(listener.accept().unwrap());
    address
}
