//! What `mahbousa doctor` can learn about the Telegram bot without changing anything.

use jiff::Timestamp;
use teloxide::payloads::{GetMe, GetWebhookInfo};
use url::Url;

use super::api::Api;
use super::config::{Config, Webhook};
use super::error::{Error, rejected_token};
use super::names::Names;
use super::wire::{Me, WebhookInfo};
use crate::adapters::retry::CallError;
use crate::adapters::{Fatal, Finding, network};

pub async fn check(config: &Config) -> Vec<Finding> {
    let api = match Api::new(config) {
        Ok(api) => api,
        Err(Fatal(problem)) => return vec![Finding::Problem(problem)],
    };
    let mut findings = match api.call(&GetMe::new()).await {
        Ok(me) => account(&me),
        Err(error) => return vec![Finding::Problem(why_unanswered(&error))],
    };
    match api.call(&GetWebhookInfo::new()).await {
        Ok(info) => findings.extend(delivery(&info, config.webhook.as_ref())),
        Err(error) => findings.push(Finding::Problem(why_unanswered(&error))),
    }
    findings
}

pub fn why_unanswered(error: &Error) -> String {
    if error.rejects_token() {
        rejected_token().0
    } else {
        format!("Cannot reach Telegram ({}): check the network, any proxy and TELEGRAM_API_URL", error.cause())
    }
}

fn account(me: &Me) -> Vec<Finding> {
    let identity = Names::new(me).bot.identity();
    let handle = &identity.handle;
    let mut findings = vec![Finding::Fine(format!("Telegram accepts the token of @{handle}"))];
    findings.push(if me.can_read_all_group_messages {
        Finding::Fine(
            "Privacy mode is off: every group message reaches the bot, which drops those not meant for it".into(),
        )
    } else {
        Finding::Warning(format!(
            "Privacy mode is on: in a group with other bots, /move may arrive only as /move@{handle}. Buttons always \
             work. To change it, send /setprivacy to @BotFather, choose Disable, and add the bot to its groups again"
        ))
    });
    findings.push(if me.supports_inline_queries {
        Finding::Fine(format!("Inline mode is on: typing @{handle} in any chat offers a challenge"))
    } else {
        Finding::Warning(
            "Inline mode is off, so friends cannot play in their own chat: send /setinline to @BotFather".into(),
        )
    });
    findings.push(Finding::Fine(if me.supports_guest_queries {
        format!("Guest mode is on: a sent @{handle} becomes a challenge")
    } else {
        format!("Guest mode is off. To have a sent @{handle} become a challenge, turn it on in the bot's settings in @BotFather")
    }));
    if me.can_join_groups {
        findings.extend(identity.links.install().map(|link| Finding::Fine(format!("Add it to a group: {link}"))));
    } else {
        findings.push(Finding::Problem("The bot cannot join groups: send /setjoingroups to @BotFather".into()));
    }
    findings
}

fn delivery(info: &WebhookInfo, wanted: Option<&Webhook>) -> Vec<Finding> {
    let waiting = info.pending_update_count;
    let url = Url::parse(&info.url).ok();
    // Another program's webhook may have its token in the path.
    let host = url.as_ref().and_then(|url| url.host_str()).unwrap_or_default();
    let mut findings = vec![match (&url, wanted) {
        (None, None) => Finding::Fine(format!("No webhook is set, as polling needs; updates waiting: {waiting}")),
        (Some(set), Some(hook)) if *set == hook.url => {
            Finding::Fine(format!("The webhook is TELEGRAM_WEBHOOK_URL; updates waiting: {waiting}"))
        }
        (None, Some(_)) => Finding::Warning("No webhook is set yet: `mahbousa serve` sets it".into()),
        (Some(_), None) => Finding::Warning(format!(
            "A webhook at {host} is set, and `mahbousa serve` will remove it. To use one, set TELEGRAM_WEBHOOK_URL"
        )),
        (Some(_), Some(_)) => Finding::Warning(format!(
            "The webhook at {host} is not TELEGRAM_WEBHOOK_URL: `mahbousa serve` will replace it"
        )),
    }];
    let last_error = info.last_error_date.and_then(|date| Timestamp::from_second(date).ok());
    if let (Some(_), Some(cause), Some(when)) = (wanted, &info.last_error_message, last_error) {
        let words = format!(
            "Telegram last failed to reach the webhook at {when} ({}): check that TELEGRAM_WEBHOOK_URL leads to \
             /telegram on MAHBOUSA_LISTEN, with a valid certificate",
            network::redact(cause)
        );
        // Telegram keeps reporting an error long after it has healed.
        findings.push(if waiting > 0 { Finding::Problem(words) } else { Finding::Warning(words) });
    }
    findings
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::adapters::Token;

    #[test]
    fn a_failing_webhook_is_a_problem_and_a_forgotten_one_a_warning() {
        let url = "https://bot.test/telegram";
        let info = json!({
            "url": url, "has_custom_certificate": false, "pending_update_count": 3,
            "last_error_date": 1_800_000_000, "last_error_message": "Connection refused",
        });
        let info = serde_json::from_str(&info.to_string()).unwrap();
        let hook = Webhook { url: url.parse().unwrap(), secret: Token::new("s".into()) };
        let findings = delivery(&info, Some(&hook));
        assert!(matches!(&findings[..], [Finding::Fine(_), Finding::Problem(words)] if words.contains("refused")));
        assert!(matches!(&delivery(&info, None)[..], [Finding::Warning(_)]));
    }
}
