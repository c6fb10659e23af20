//! The touch board as `doctor --live` serves it: the real page, with a socket that only checks the owner's proof and shows
//! them no games. To anyone else the bot is down, as it was.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Extension, State, WebSocketUpgrade};
use axum::response::Response;
use axum::routing::get;
use tokio::sync::watch;

use super::init_data::Verifier;
use super::protocol::{Proof, Reply, Request};
use super::wire::{Closed, Wire};
use super::{check, files, site};
use crate::adapters::connections::Connection;
use crate::adapters::live::{Flaw, Trial, Verdict, holds};
use crate::adapters::{Finding, Token};
use crate::chat::{Lang, PublicUrl, Target};
use crate::delivery::Alert;
use crate::games::Clock;

#[derive(Clone)]
pub struct SignIn {
    address: PublicUrl,
    verifier: Option<Arc<Verifier>>,
    attempt: watch::Sender<Attempt>,
}

#[derive(Clone, Default)]
enum Attempt {
    #[default]
    None,
    /// By the Telegram user with this id.
    AsMiniApp(i64),
    /// With this secret.
    ByLink(String),
    /// Whether the proof held.
    Made(bool),
}

impl SignIn {
    pub fn new(address: PublicUrl, telegram_token: Option<&Token>) -> SignIn {
        let verifier = telegram_token.map(|token| Arc::new(Verifier::new(token)));
        SignIn { address, verifier, attempt: watch::Sender::default() }
    }

    pub fn routes(&self, lang: Lang) -> Router {
        site(&self.address, lang, &[("socket", get(upgrade).with_state(self.clone()))])
    }

    pub async fn as_mini_app(&self, trial: &Trial<'_>) -> Verdict {
        holds(self.address.is_https(), || Flaw::NotTried("Telegram needs MAHBOUSA_PUBLIC_URL to be https".into()))?;
        self.ask(trial, Attempt::AsMiniApp(trial.home.chat), Target::WebApp(self.address.page(None))).await
    }

    pub async fn by_link(&self, trial: &Trial<'_>) -> Verdict {
        let secret = hex::encode(rand::random::<[u8; 16]>());
        let link = Target::Url(self.address.personal(None, &secret));
        self.ask(trial, Attempt::ByLink(secret), link).await
    }

    async fn ask(&self, trial: &Trial<'_>, expected: Attempt, button: Target) -> Verdict {
        self.attempt.send_replace(expected);
        trial.post(trial.home, trial.request("self-test-open", button), Alert::Ring).await?;
        let mut attempts = self.attempt.subscribe();
        let made = async { attempts.wait_for(|it| matches!(it, Attempt::Made(_))).await.map(|it| it.clone()) };
        match trial.wait_for("open the touch board by the newest button", made).await {
            Some(Ok(Attempt::Made(true))) => Ok(()),
            Some(_) => Err(Flaw::Failed(
                "Telegram's signature did not verify. Check this machine's clock; if that is right, report this".into(),
            )),
            None => Err(Flaw::Failed(self.why_none_came().await)),
        }
    }

    async fn why_none_came(&self) -> String {
        let problem = |finding| if let Finding::Problem(problem) = finding { Some(problem) } else { None };
        let found = check(&self.address, true, false).await.into_iter().find_map(problem);
        found.unwrap_or_else(|| "no sign-in came in time. If you did open the page, report what it showed".into())
    }

    /// Whether the proof holds, if it is the one that is awaited.
    fn judge(&self, proof: &Proof) -> Option<bool> {
        match (&*self.attempt.borrow(), proof) {
            (Attempt::ByLink(secret), Proof::Link(given)) => (secret == given).then_some(true),
            (Attempt::AsMiniApp(owner), Proof::Telegram(data)) => {
                match self.verifier.as_ref()?.verify(data, Clock::System.now()) {
                    Some((user, _)) => (user.id == *owner).then_some(true),
                    None => data.contains(&owner.to_string()).then_some(false),
                }
            }
            _ => None,
        }
    }

    async fn serve(self, mut wire: Wire) -> Result<(), Closed> {
        let Request::Hello { proof } = wire.receive().await? else { return Ok(()) };
        let Some(has_held) = self.judge(&proof) else { return Ok(()) };
        self.attempt.send_replace(Attempt::Made(has_held));
        if has_held {
            wire.send(&Reply::Welcome { version: &files::VERSION, game: None }).await?;
            loop {
                match wire.receive().await? {
                    Request::List => wire.send(&Reply::List { games: Vec::new(), zone: None }).await?,
                    _ => wire.send(&Reply::Pong).await?,
                }
            }
        }
        Ok(())
    }
}

async fn upgrade(
    State(sign_in): State<SignIn>,
    upgrade: WebSocketUpgrade,
    Extension(connection): Extension<Arc<Connection>>,
) -> Response {
    Wire::configure(upgrade).on_upgrade(async |socket| _ = sign_in.serve(Wire::new(socket, connection)).await)
}
