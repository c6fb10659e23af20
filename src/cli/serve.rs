//! `serve` and `demo`: the service, its adapters and its HTTP, from start-up to a clean stop.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;

use futures_util::future::{BoxFuture, join_all};
use futures_util::stream::{FuturesUnordered, StreamExt};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::{Layer, SubscriberExt};

use super::http::{self, Server};
use super::settings::Settings;
use super::{Result, operating};
use crate::adapters::connections::Limits;
use crate::adapters::{Fatal, demo, discord, telegram, web};
use crate::bot::{self, Environment, Service};
use crate::chat::Platform;
use crate::store::{Backups, Location, Store};

pub const HOW_TO_GET_A_TOKEN: &str = "For Telegram, send /newbot to @BotFather and set TELEGRAM_TOKEN. For Discord, \
    make an application at https://discord.com/developers/applications and set DISCORD_TOKEN from its Bot page. Either \
    can go in a .env file in this folder.";

pub const METRICS_ARE_OFF: &str = "MAHBOUSA_LISTEN is public, so it does not serve /metrics. To have them, set \
    MAHBOUSA_METRICS_LISTEN to a private address, such as 127.0.0.1:9090";

pub const HOW_TO_FIND_YOUR_ID: &str = "On Telegram, send `/start id` to the running bot. On Discord, turn on Developer \
    Mode in Settings, choose Copy User ID in your profile, and write `discord:` before it.";

const METRICS_CONNECTIONS: Limits = Limits::at_most(32);

type Listening = (TcpListener, Server);
type Running = (Platform, BoxFuture<'static, std::result::Result<(), Fatal>>);

pub async fn serve(settings: Settings) -> Result {
    start_logging(&settings)?;
    if !settings.has_token() {
        return Err(format!("no token is set. {HOW_TO_GET_A_TOKEN}").into());
    }
    let (service, stop) = start(&settings.database, settings.backups.clone(), settings.service.clone()).await?;
    if settings.service.owners.is_empty() {
        tracing::info!(
            "MAHBOUSA_OWNERS is not set, so no one has /status or is told of trouble. {HOW_TO_FIND_YOUR_ID}"
        );
    }
    let (mut routes, mut adapters) = (operating::health(service.clone()), Vec::<Running>::new());
    let mut servers = Vec::new();
    match settings.metrics_listen {
        Some(address) => servers.push(listen_for_metrics(address, &service)?),
        None if settings.is_public() => tracing::info!("{METRICS_ARE_OFF}"),
        None => routes = routes.merge(operating::metrics(service.clone())),
    }
    if let Some(address) = settings.public_url {
        let telegram_token = settings.telegram.as_ref().map(|config| config.token.clone());
        let config = web::Config { address, telegram_token, pacing: settings.service.pacing };
        routes = routes.merge(web::routes(config, service.clone(), stop.clone()));
    }
    if let Some(config) = settings.telegram {
        let adapter = telegram::Adapter::new(config, service.clone())?;
        routes = routes.merge(adapter.routes());
        adapters.push((Platform::Telegram, Box::pin(adapter.run(stop.clone()))));
    }
    if let Some(config) = settings.discord {
        let adapter = discord::Adapter::new(config, service.clone())?;
        routes = routes.merge(adapter.routes());
        adapters.push((Platform::Discord, Box::pin(adapter.run(stop.clone()))));
    }
    adapters.iter().for_each(|&(platform, _)| service.set_ready(platform, false));
    if let Some(address) = settings.listen {
        servers.push((bind(address)?, Server::new(routes, Limits::raise())));
    }
    run(service, adapters, servers, stop).await
}

const DEMO_DATABASE: &str = "mahbousa-demo.db";

pub async fn demo(settings: Settings) -> Result {
    start_logging(&settings)?;
    let address = settings.listen.unwrap_or((Ipv4Addr::LOCALHOST, 8080).into());
    if !address.ip().is_loopback() {
        return Err("MAHBOUSA_LISTEN must be on 127.0.0.1 for the demo, which lets any visitor play as anyone".into());
    }
    let unpaced = bot::Settings { pacing: false, owners: Vec::new(), ..settings.service };
    let is_new = !Path::new(DEMO_DATABASE).exists();
    let (service, stop) = start(&format!("sqlite://{DEMO_DATABASE}").parse()?, None, unpaced).await?;
    let archive = demo::Archive::open(format!("{DEMO_DATABASE}-chat").into())?;
    if is_new {
        // Its buttons are for games that are gone.
        archive.clear();
    }
    let listener = bind(address)?;
    writeln!(io::stdout(), "Open http://{}/ to play. Ctrl-C stops the demo.", listener.local_addr()?)?;
    // MAHBOUSA_PUBLIC_URL is for the real bot, whose .env file the demo may well be run beside.
    let address = format!("http://{}", listener.local_addr()?).parse()?;
    let touch_board =
        web::routes(web::Config { address, telegram_token: None, pacing: false }, service.clone(), stop.clone());
    let routes = demo::routes(service.clone(), archive).merge(touch_board).merge(operating::all(&service));
    let adapter: Running = (Platform::Demo, Box::pin(demo::run(service.clone(), stop.clone())));
    run(service, vec![adapter], vec![(listener, Server::new(routes, Limits::raise()))], stop).await
}

async fn start(
    database: &Location,
    backups: Option<Backups>,
    service: bot::Settings,
) -> Result<(Arc<Service>, CancellationToken)> {
    let stop = stop_on_signal()?;
    let environment = Environment::real();
    let (store, new) = Store::open(database, backups, environment.clock.now()).await?;
    tracing::info!(version = env!("CARGO_PKG_VERSION"), %database, new, "opened {} database", if new { "a new" } else { "the existing" });
    if new && store.backups.as_ref().is_some_and(|backups| backups.list().is_ok_and(|all| !all.is_empty())) {
        tracing::warn!(
            "the database is new, but an earlier one left backups, which will expire: see `mahbousa restore`"
        );
    }
    tokio::task::spawn_blocking(crate::board::warm_up);
    let service = Service::new(store, service, environment);
    service.prepare().await?;
    Ok((service, stop))
}

fn bind(address: SocketAddr) -> Result<TcpListener> {
    let listener = http::listen(address).map_err(|error| http::cannot_listen("MAHBOUSA_LISTEN", address, &error))?;
    tracing::info!(address = %listener.local_addr()?, "listening");
    Ok(listener)
}

fn listen_for_metrics(address: SocketAddr, service: &Arc<Service>) -> Result<Listening> {
    let listener =
        http::listen(address).map_err(|error| http::cannot_listen("MAHBOUSA_METRICS_LISTEN", address, &error))?;
    tracing::info!(address = %listener.local_addr()?, "serving the metrics");
    Ok((listener, Server::new(operating::all(service), METRICS_CONNECTIONS)))
}

/// Inputs stop first, and then the service, so that what they committed can still be shown.
async fn run(
    service: Arc<Service>,
    adapters: Vec<Running>,
    servers: Vec<Listening>,
    stop: CancellationToken,
) -> Result {
    let inputs_stopped = CancellationToken::new();
    let background = tokio::spawn(service.clone().run(inputs_stopped.clone()));
    let servers =
        tokio::spawn(join_all(servers.into_iter().map(|(listener, server)| server.serve(listener, stop.clone()))));
    let spawned = |(platform, adapter): Running| async move { (platform, tokio::spawn(adapter).await) };
    let mut adapters: FuturesUnordered<_> = adapters.into_iter().map(spawned).collect();
    let mut failures = Vec::new();
    while let Some((platform, ended)) = adapters.next().await {
        if let Err(why) = ended.unwrap_or_else(|_| Err(Fatal(format!("the {} adapter panicked", platform.name())))) {
            tracing::error!(platform = platform.name(), "{why}");
            service.disconnect(platform, &why.0);
            failures.push(why.0);
        }
    }
    let asked_to_stop = stop.is_cancelled();
    stop.cancel();
    servers.await?;
    inputs_stopped.cancel();
    background.await?;
    tracing::info!("stopped");
    if asked_to_stop { Ok(()) } else { Err(format!("no platform is left to serve: {}", failures.join("; ")).into()) }
}

/// Only this crate's events are logged: the platforms' crates put tokens and message text into theirs.
fn start_logging(settings: &Settings) -> Result {
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), settings.log_level);
    let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).with_target(false).log_internal_errors(false);
    let lines = if settings.log_json { lines.json().flatten_event(true).boxed() } else { lines.boxed() };
    tracing::subscriber::set_global_default(tracing_subscriber::registry().with(lines).with(ours))?;
    settings.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    Ok(())
}

pub fn stop_on_signal() -> Result<CancellationToken> {
    let stop = CancellationToken::new();
    #[cfg(unix)]
    let signalled = {
        use tokio::signal::unix::{SignalKind, signal};
        let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        async move {
            tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
        }
    };
    #[cfg(not(unix))]
    let signalled = tokio::signal::ctrl_c();
    let stopper = stop.clone();
    tokio::spawn(async move {
        let _ = signalled.await;
        tracing::info!("stopping");
        stopper.cancel();
    });
    Ok(stop)
}
