//! `mahbousa doctor --live`. Its table holds no token and no id, so it can be pasted into a report.

use std::io::{self, Write};
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::Result;
use super::doctor::is_mahbousa;
use super::http::{self, Server};
use super::serve::{HOW_TO_FIND_YOUR_ID, HOW_TO_GET_A_TOKEN, stop_on_signal};
use super::settings::Settings;
use crate::adapters::connections::Limits;
use crate::adapters::live::{Flaw, Plan, Row, Verdict};
use crate::adapters::web::SignIn;
use crate::adapters::{discord, telegram};
use crate::games::Clock;
use crate::platform::Platform;
use crate::store::is_served;

const CONNECTIONS: Limits = Limits::at_most(256);
/// Discord's error codes have at most six digits, and ids have more.
const LONGEST_CODE: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    /// Try what the bot assumes of each platform, in the first owner's chat with it. It asks you for a few taps
    #[arg(long)]
    pub live: bool,
    /// A Telegram group in which it may post, to try ephemeral messages; /status lists the groups' ids
    #[arg(long, value_name = "ID", requires = "live", allow_negative_numbers = true, value_parser = group)]
    group: Option<i64>,
    /// How long it waits for each tap
    #[arg(long, value_name = "SECONDS", requires = "live", default_value_t = 120)]
    wait: u32,
}

fn group(text: &str) -> std::result::Result<i64, &'static str> {
    let id = text.trim().to_lowercase().trim_start_matches("telegram:").parse().ok();
    id.filter(|&id| id < 0).ok_or("it must be a Telegram group's id, such as -1001234567890")
}

pub async fn run(settings: Settings, args: Args) -> Result {
    if !settings.has_token() {
        return Err(format!("no token is set. {HOW_TO_GET_A_TOKEN}").into());
    }
    let owner_on = |platform| settings.service.owners.iter().find(|owner| owner.platform == platform).map(|it| it.id);
    let telegram = settings.telegram.as_ref().map(|config| (config, owner_on(Platform::Telegram)));
    let discord = settings.discord.as_ref().map(|config| (config, owner_on(Platform::Discord)));
    if telegram.and_then(|(_, owner)| owner).or(discord.and_then(|(_, owner)| owner)).is_none() {
        return Err(
            format!("MAHBOUSA_OWNERS must name you, on a platform that has a token. {HOW_TO_FIND_YOUR_ID}").into()
        );
    }
    let (plan, mut table) = (plan(&settings, &args).await?, Vec::new());
    let no_owner = || Err(Flaw::NotTried("MAHBOUSA_OWNERS names no one there".into()));
    if let Some((config, owner)) = telegram {
        let rows = if let Some(owner) = owner { telegram::try_live(config, owner, &plan).await } else { no_owner() };
        table.push(("Telegram", rows));
    }
    if let Some((config, owner)) = discord {
        let rows = if let Some(owner) = owner { discord::try_live(config, owner, &plan).await } else { no_owner() };
        table.push(("Discord", rows));
    }
    let ids: Vec<i64> = settings.service.owners.iter().map(|owner| owner.id).chain(args.group).collect();
    print(table, &ids)
}

async fn plan(settings: &Settings, args: &Args) -> Result<Plan> {
    let (stop, mut is_bot_running) = (stop_on_signal()?, is_served(&settings.database, Clock::System.now()).await);
    // From another folder, or as another user, its database may be out of sight.
    for address in [settings.listen, settings.metrics_listen].into_iter().flatten() {
        is_bot_running |= is_mahbousa(address).await;
    }
    Ok(Plan {
        lang: settings.service.lang,
        pacing: settings.service.pacing,
        patience: Duration::from_secs(args.wait.into()),
        is_bot_running,
        group: args.group,
        sign_in: serve_touch_board(settings, is_bot_running, &stop),
        stop,
    })
}

fn serve_touch_board(settings: &Settings, is_bot_running: bool, stop: &CancellationToken) -> Verdict<SignIn> {
    let Some((address, listen)) = settings.public_url.clone().zip(settings.listen) else {
        return Err(Flaw::NotTried("MAHBOUSA_PUBLIC_URL is not set".into()));
    };
    if is_bot_running {
        return Err(Flaw::NotTried("the running bot is serving the page. Stop it, and run this again".into()));
    }
    let listener =
        http::listen(listen).map_err(|it| Flaw::Failed(http::cannot_listen("MAHBOUSA_LISTEN", listen, &it)))?;
    let _ = writeln!(io::stderr(), "The touch board is listening on {}", listener.local_addr().unwrap_or(listen));
    let sign_in = SignIn::new(address, settings.telegram.as_ref().map(|config| &config.token));
    tokio::spawn(Server::new(sign_in.routes(settings.service.lang), CONNECTIONS).serve(listener, stop.clone()));
    Ok(sign_in)
}

fn print(table: Vec<(&str, Verdict<Vec<Row>>)>, ids: &[i64]) -> Result {
    let (mut out, mut failures) = (io::stdout(), 0);
    for (platform, rows) in table {
        writeln!(out, "\n{platform}, with mahbousa {}", env!("CARGO_PKG_VERSION"))?;
        for Row { assumption, verdict } in rows.unwrap_or_else(|it| vec![Row { assumption: "all", verdict: Err(it) }]) {
            failures += usize::from(matches!(verdict, Err(Flaw::Failed(_))));
            let (word, advice) = match verdict {
                Ok(()) => ("held", String::new()),
                Err(Flaw::Failed(advice)) => ("FAILED", format!(": {advice}")),
                Err(Flaw::Lacking(advice)) => ("lacking", format!(": {advice}")),
                Err(Flaw::NotTried(advice)) => ("not tried", format!(": {advice}")),
            };
            writeln!(out, "{word:<10} {assumption}{}", without_ids(&advice, ids))?;
        }
    }
    if failures == 0 { Ok(()) } else { Err(format!("assumptions that failed: {failures}").into()) }
}

/// A platform's refusal may quote one.
fn without_ids(text: &str, ids: &[i64]) -> String {
    let is_id =
        |number: &str| number.len() > LONGEST_CODE || ids.iter().any(|id| id.unsigned_abs().to_string() == number);
    let numbers = text.split(|c: char| !c.is_ascii_digit());
    numbers.filter(|number| is_id(number)).fold(text.into(), |text: String, id| text.replace(id, "…"))
}
