//! One platform's self-test under way: its pace, what it has posted, and what it has found.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until, timeout};

use super::{Echo, Echoing, Flaw, Plan, Row, Verdict};
use crate::chat::{ButtonData, MessageId, Outgoing, Screen, Target, Words, say};
use crate::delivery::{Alert, Destination, Failure, Messenger, Posting};

const LONGEST_THROTTLE: Duration = Duration::from_mins(1);
const MOST_RETRIES: usize = 3;

pub struct Trial<'a> {
    pub plan: &'a Plan,
    pub words: Words,
    /// The owner's private chat.
    pub home: Destination,
    messenger: &'a dyn Echoing,
    next_call: Cell<Instant>,
    /// Held until a new message is known, so that an interruption leaves none behind.
    posting: Mutex<()>,
    posted: RefCell<Vec<(Destination, MessageId)>>,
    rows: RefCell<Vec<Row>>,
}

impl<'a> Trial<'a> {
    pub fn new(plan: &'a Plan, messenger: &'a dyn Echoing, owner: i64) -> Trial<'a> {
        let (words, home, next_call) = (Words::new(plan.lang), Destination::private(owner), Instant::now().into());
        Trial {
            plan,
            words,
            home,
            messenger,
            next_call,
            posting: Mutex::default(),
            posted: RefCell::default(),
            rows: RefCell::default(),
        }
    }

    /// Runs the checks until they end or are interrupted, and then deletes what they have posted.
    pub async fn run(&self, checks: impl Future<Output = ()>) -> Vec<Row> {
        let interruption = async {
            self.plan.stop.cancelled().await;
            drop(self.posting.lock().await);
        };
        tokio::select! {
            () = checks => {}
            () = interruption => {
                self.note::<()>("the rest", Err(Flaw::NotTried("you interrupted it".into())));
            }
        }
        let mut cleared = Ok(());
        for (to, message) in self.posted.take() {
            cleared = cleared.and(self.paced(to, || self.messenger.delete(to, message)).await);
        }
        if cleared.is_err() {
            self.note::<()>("clearing up", Err(Flaw::Failed("a message is left: delete it by hand".into())));
        }
        self.rows.take()
    }

    /// Adds a line to the table, and gives back what held.
    pub fn note<T>(&self, assumption: &'static str, verdict: Verdict<T>) -> Option<T> {
        self.rows.borrow_mut().push(Row { assumption, verdict: verdict.as_ref().map(drop).map_err(Flaw::clone) });
        verdict.ok()
    }

    pub fn messenger(&self) -> &'a dyn Messenger {
        self.messenger
    }

    /// With no burst, which leaves room for a bot that is running. A 429 is waited out.
    pub async fn paced<T, F>(&self, to: Destination, call: impl Fn() -> F) -> Result<T, Failure>
    where
        F: Future<Output = Result<T, Failure>>,
    {
        let rates = self.messenger.rates().filter(|_| self.plan.pacing);
        let gap = rates.map(|rates| rates.of_chat(to.private).every).unwrap_or_default();
        for _ in 0..=MOST_RETRIES {
            if self.next_call.get() > Instant::now() + LONGEST_THROTTLE {
                break;
            }
            sleep_until(self.next_call.get()).await;
            match call().await {
                Err(Failure::Throttled(wait)) => self.next_call.set(Instant::now() + gap.max(wait.unwrap_or(gap))),
                outcome => {
                    self.next_call.set(Instant::now() + gap);
                    return outcome;
                }
            }
        }
        Err(Failure::Throttled(None))
    }

    pub async fn post(&self, to: Destination, screen: Screen, alert: Alert) -> Result<Echo, Failure> {
        let (screen, posting) = (Outgoing::from(screen), Posting { alert, reply_to: None, nonce: rand::random() });
        let _posting = self.posting.lock().await;
        let echo = self.paced(to, || self.messenger.post_for_echo(to, &screen, posting)).await?;
        self.delete_later(to, echo.id);
        Ok(echo)
    }

    pub async fn edit(&self, message: MessageId, screen: Screen) -> Result<Echo, Failure> {
        let screen = Outgoing::from(screen);
        self.paced(self.home, || self.messenger.edit_for_echo(self.home, message, &screen)).await
    }

    pub async fn delete(&self, to: Destination, message: MessageId) -> Result<(), Failure> {
        self.paced(to, || self.messenger.delete(to, message)).await?;
        self.posted.borrow_mut().retain(|&posted| posted != (to, message));
        Ok(())
    }

    pub fn delete_later(&self, to: Destination, message: MessageId) {
        self.posted.borrow_mut().push((to, message));
    }

    /// The message with this key, and a button that no other run's has.
    pub fn tap_request(&self, key: &str) -> (Screen, String) {
        let data = ButtonData::SelfTest(rand::random());
        (self.request(key, data.into()), data.encode())
    }

    pub fn request(&self, key: &str, target: Target) -> Screen {
        Screen::from(say!(self.words, key)).with_row([self.words.button("button-self-test", target)])
    }

    /// Says on the terminal what the owner is to do, and waits for it. `None` if it does not come in time.
    pub async fn wait_for<T>(&self, what: &str, arrival: impl Future<Output = T>) -> Option<T> {
        let _ = writeln!(io::stderr(), "Now {what}.");
        timeout(self.plan.patience, arrival).await.ok()
    }
}
