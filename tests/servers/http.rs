//! Requests to the bot's own HTTP server.

use std::net::SocketAddr;
use std::sync::{LazyLock, Mutex};

use rand::seq::IndexedRandom;
use reqwest::{Client, RequestBuilder};

use super::{PATIENCE, RUNTIME, locked};

static CLIENT: LazyLock<Client> =
    LazyLock::new(|| Client::builder().no_proxy().pool_max_idle_per_host(0).timeout(PATIENCE).build().unwrap());

/// The status and the body, or `None` if there was no reply.
pub type Reply = Option<(u16, String)>;

pub fn get(address: SocketAddr, path: &str) -> Reply {
    send(CLIENT.get(format!("http://{address}{path}")))
}

pub fn post(address: SocketAddr, path: &str, headers: &[(&str, String)], body: &str) -> Reply {
    let request = CLIENT.post(format!("http://{address}{path}")).header("content-type", "application/json");
    send(headers.iter().fold(request, |request, (name, value)| request.header(*name, value)).body(body.to_owned()))
}

pub(super) async fn download(address: SocketAddr, path: &str) -> Option<Vec<u8>> {
    let response = CLIENT.get(format!("http://{address}/{path}")).send().await.ok()?.error_for_status().ok()?;
    Some(response.bytes().await.ok()?.into())
}

fn send(request: RequestBuilder) -> Reply {
    RUNTIME.block_on(async {
        let response = request.send().await.ok()?;
        Some((response.status().as_u16(), response.text().await.ok()?))
    })
}

/// A load balancer, which knows nothing of its processes' health.
#[derive(Default)]
pub struct Balancer(Mutex<Vec<SocketAddr>>);

impl Balancer {
    pub fn lead_to(&self, processes: &[SocketAddr]) {
        *locked(&self.0) = processes.into();
    }

    pub(super) fn pick(&self) -> Option<SocketAddr> {
        locked(&self.0).choose(&mut rand::rng()).copied()
    }
}
