//! What `mahbousa doctor` can learn about the touch board by visiting its public address.

use std::time::Duration;

use reqwest::{Client, Response, StatusCode, header};

use crate::adapters::{Fatal, Finding, network};
use crate::chat::PublicUrl;

const PATIENCE: Duration = Duration::from_secs(10);

/// `is_running` is whether a bot is listening for the address to lead to.
pub async fn check(address: &PublicUrl, is_running: bool, has_telegram: bool) -> Vec<Finding> {
    let page = address.page(None);
    let mut findings = match network::client(&page, "MAHBOUSA_PUBLIC_URL") {
        Ok(client) if is_running => visit(&client, address).await,
        Ok(_) => vec![Finding::Warning(format!("To check that {page} leads here, run this again beside the bot"))],
        Err(Fatal(problem)) => vec![Finding::Problem(problem)],
    };
    if !address.is_https() {
        findings.push(Finding::Warning("MAHBOUSA_PUBLIC_URL is on loopback, so only this machine can open it".into()));
    } else if has_telegram {
        findings.push(Finding::Fine(format!(
            "For Open board to work in one tap in a Telegram group, send /mybots to @BotFather, choose the bot, Bot \
             Settings and Configure Mini App, and give it {page} Then restart the bot"
        )));
    }
    findings
}

async fn visit(client: &Client, address: &PublicUrl) -> Vec<Finding> {
    let page = address.page(None);
    let get = |url: String| client.get(url).timeout(PATIENCE);
    let response = match get(page.clone()).send().await {
        Ok(response) => response,
        Err(error) => {
            let failure = network::failure(&error);
            let cause = network::describe(&failure);
            return vec![Finding::Problem(format!("Cannot reach {page} ({cause}): check MAHBOUSA_PUBLIC_URL"))];
        }
    };
    let (status, forbids_frames) = (response.status(), response.headers().contains_key(header::X_FRAME_OPTIONS));
    if !says(response, "<title>Mahbousa</title>").await {
        let fix = "make the proxy pass MAHBOUSA_PUBLIC_URL to MAHBOUSA_LISTEN, and set both for the running bot";
        return vec![Finding::Problem(format!("{page} gives {status} and not the touch board: {fix}"))];
    }
    let upgrade = get(format!("{page}socket"))
        .header(header::CONNECTION, "upgrade")
        .header(header::UPGRADE, "websocket")
        .header(header::SEC_WEBSOCKET_VERSION, "13")
        .header(header::SEC_WEBSOCKET_KEY, "bWFoYm91c2EgZG9jdG9yIQ==");
    let mut findings = vec![match upgrade.send().await.map(|response| response.status()) {
        Ok(StatusCode::SWITCHING_PROTOCOLS) => Finding::Fine(format!("The touch board answers at {page}")),
        _ => Finding::Problem(format!("The proxy passes no WebSocket to {page}socket: let it pass Upgrade headers")),
    }];
    if forbids_frames {
        findings
            .push(Finding::Warning("The proxy adds X-Frame-Options, which blanks the board in Telegram Web".into()));
    }
    if address.is_https()
        && let Ok(metrics) = get(format!("{}metrics", address.url())).send().await
        && says(metrics, "# TYPE mahbousa_").await
    {
        let fix = "let the proxy lead only to MAHBOUSA_LISTEN, and not to MAHBOUSA_METRICS_LISTEN";
        findings.push(Finding::Warning(format!("Anyone can read {}metrics: {fix}", address.url())));
    }
    findings
}

async fn says(response: Response, words: &str) -> bool {
    response.text().await.is_ok_and(|text| text.contains(words))
}
