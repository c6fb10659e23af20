//! A SOCKS5 proxy with a password, which leads only to ports on this machine.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};

use super::RUNTIME;

/// This machine, in a spelling that the bot does not exempt from proxies.
pub const HOST: &str = "[::ffff:127.0.0.1]";

pub struct Socks {
    address: SocketAddr,
    websockets: Arc<AtomicUsize>,
    calls: Arc<AtomicUsize>,
}

impl Socks {
    pub fn start() -> Socks {
        let listener = RUNTIME.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let socks =
            Socks { address: listener.local_addr().unwrap(), websockets: Arc::default(), calls: Arc::default() };
        let (websockets, calls) = (socks.websockets.clone(), socks.calls.clone());
        RUNTIME.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, websockets.clone(), calls.clone()));
            }
        });
        socks
    }

    pub fn url(&self) -> String {
        format!("socks5://salma:p%40ss@{}", self.address)
    }

    /// How many connections for plain calls it has carried, and how many WebSockets.
    pub fn carried(&self) -> (usize, usize) {
        (self.calls.load(Ordering::Relaxed), self.websockets.load(Ordering::Relaxed))
    }
}

async fn relay(mut client: TcpStream, websockets: Arc<AtomicUsize>, calls: Arc<AtomicUsize>) -> std::io::Result<()> {
    let mut buffer = [0; 1024];
    client.read_exact(&mut buffer[..3]).await?;
    client.write_all(&[5, 2]).await?;
    let login = client.read(&mut buffer).await?;
    assert_eq!(&buffer[..login], b"\x01\x05salma\x04p@ss");
    client.write_all(&[1, 0]).await?;
    let request = client.read(&mut buffer).await?;
    let port = u16::from_be_bytes([buffer[request - 2], buffer[request - 1]]);
    let mut server = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await?;
    client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).await?;
    let head = client.peek(&mut buffer).await?;
    let counter = if String::from_utf8_lossy(&buffer[..head]).contains("websocket") { websockets } else { calls };
    counter.fetch_add(1, Ordering::Relaxed);
    copy_bidirectional(&mut client, &mut server).await.map(drop)
}
