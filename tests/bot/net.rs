//! The chats of both platforms, in memory, with faults to order.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use futures_util::future::BoxFuture;

use crate::adapters::{discord, telegram};
use crate::board::Scene;
use crate::chat::{
    Address, Button, ButtonData, Content, MessageId, Outgoing, Platform, Screen, Span, Target, Text, tidy,
};
use crate::delivery::{Alert, Destination, Failure, Messenger, Picture, Posting, Rates, Upload};
use crate::games::Clock;
use crate::session::Time;
use crate::store::Chat;

#[derive(Clone, Debug)]
pub struct Post {
    pub chat: Address,
    pub id: MessageId,
    pub screen: Screen,
    pub topic: Option<i64>,
    pub posting: Option<Posting>,
    pub at: Time,
    pub deleted: bool,
}

/// As a person reads it, without direction marks.
pub fn legible(text: &Text) -> String {
    text.plain().lines().map(tidy).collect::<Vec<_>>().join("\n")
}

impl Post {
    pub fn text(&self) -> String {
        format!("{}\n{}", legible(&self.screen.text), legible(&self.screen.small_print)).trim().to_owned()
    }

    pub fn buttons(&self) -> impl Iterator<Item = &Button> {
        self.screen.moves.iter().chain(self.screen.rows.iter().flatten())
    }

    pub fn button(&self, label: &str) -> Option<&Button> {
        self.buttons().find(|button| button.label.contains(label))
    }

    pub fn button_data(&self) -> impl Iterator<Item = ButtonData> {
        self.buttons()
            .filter_map(|button| if let Target::Data(data) = &button.target { ButtonData::decode(data) } else { None })
    }

    pub fn scene(&self) -> Option<&Scene> {
        if let Content::Board(scene) = &self.screen.attachment.as_ref()?.content { Some(scene) } else { None }
    }

    pub fn mentions(&self) -> Vec<i64> {
        self.screen.text.mentions().collect()
    }

    /// A message that is missing, or lacks an argument, shows in braces.
    pub fn fully_worded(self) -> Post {
        let labels: String = self.buttons().map(|button| &*button.label).collect();
        assert!(!self.text().contains('{') && !labels.contains('{'), "{} {labels}", self.text());
        self
    }

    pub fn notified(&self) -> bool {
        self.posting.is_some_and(|posting| posting.alert == Alert::Ring)
    }
}

/// The text of a picture that is sent only for its file's id.
pub const UPLOAD: &str = "an upload";

/// A failure, and whether the call takes effect all the same.
pub type Fault = (Failure, bool);

#[derive(Default)]
pub struct Net {
    pub posts: BTreeMap<Address, Vec<Post>>,
    /// Every send and edit that took effect, as it left its message.
    pub deliveries: Vec<(Time, Post)>,
    /// One for each coming call.
    pub faults: VecDeque<Option<Fault>>,
    /// What every call to a chat gets.
    pub barred: BTreeMap<Address, Failure>,
    pub no_photos: Vec<Address>,
    /// The groups that the bot has left, once for each time.
    pub left: Vec<Address>,
    /// The bot's process is dead, so nothing that it still tries gets out.
    pub cut: bool,
    /// Runs while the next call is in flight.
    pub meanwhile: Option<BoxFuture<'static, ()>>,
    pub last_id: i64,
}

pub struct FakeMessenger {
    pub platform: Platform,
    pub net: Arc<Mutex<Net>>,
    pub clock: Clock,
}

/// What either real platform would refuse.
fn check(post: &Post) {
    let (screen, length) = (
        &post.screen,
        post.screen.text.plain().encode_utf16().count() + post.screen.small_print.plain().len().min(400),
    );
    assert!(!screen.text.is_empty() && length <= 2_000, "{}", post.text());
    assert!(screen.attachment.is_none() || post.text().encode_utf16().count() <= 1_024, "{}", post.text());
    assert!(
        screen.rows.len() <= if screen.moves.is_empty() { 5 } else { 3 }
            && screen.rows.iter().all(|row| row.len() <= 5)
    );
    let targets: Vec<_> = post.buttons().map(|button| &button.target).collect();
    for (index, button) in post.buttons().enumerate() {
        assert!(button.label.chars().count() <= 80 && !targets[..index].contains(&&button.target), "{button:?}");
        assert!(!matches!(&button.target, Target::Data(data) if ButtonData::decode(data).is_none()), "{button:?}");
    }
}

impl FakeMessenger {
    async fn call<T>(
        &self,
        to: Destination,
        effect: impl FnOnce(&mut Net, Address) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let meanwhile = self.net.lock().unwrap().meanwhile.take();
        if let Some(meanwhile) = meanwhile {
            meanwhile.await;
        }
        let (net, chat) = (&mut *self.net.lock().unwrap(), Address { platform: self.platform, id: to.chat });
        if net.cut {
            return Err(Failure::Unreachable("cut".into()));
        }
        match net
            .barred
            .get(&chat)
            .cloned()
            .map(|failure| (failure, false))
            .or_else(|| net.faults.pop_front().flatten())
        {
            Some((failure, false)) => Err(failure),
            Some((failure, true)) => effect(net, chat).and(Err(failure)),
            None => effect(net, chat),
        }
    }

    async fn change(
        &self,
        to: Destination,
        id: MessageId,
        change: impl FnOnce(&mut Post) + Send,
    ) -> Result<(), Failure> {
        self.call(to, |net, chat| {
            let post = net.posts.entry(chat).or_default().iter_mut().rfind(|post| post.id == id && !post.deleted);
            let post = post.ok_or(Failure::MessageGone)?;
            change(post);
            check(&post.clone().fully_worded());
            net.deliveries.extend((!post.deleted).then(|| (self.clock.now(), Post { posting: None, ..post.clone() })));
            Ok(())
        })
        .await
    }
}

#[async_trait]
impl Messenger for FakeMessenger {
    fn rates(&self) -> Option<Rates> {
        Some(if self.platform == Platform::Discord { discord::place::RATES } else { telegram::place::RATES })
    }

    async fn post(&self, to: Destination, screen: &Outgoing, posting: Posting) -> Result<MessageId, Failure> {
        self.call(to, |net, chat| {
            if screen.attachment.is_some() && net.no_photos.contains(&chat) {
                return Err(Failure::NoAttachments);
            }
            let posts = net.posts.entry(chat).or_default();
            let is_twin = |post: &&Post| post.posting.is_some_and(|other| other.nonce == posting.nonce);
            if let Some(twin) = posts.iter().rev().take(20).find(is_twin).filter(|_| self.platform == Platform::Discord)
            {
                return Ok(twin.id);
            }
            net.last_id += 1;
            let (id, at) = (net.last_id, self.clock.now());
            let post = Post {
                chat,
                id,
                screen: screen.screen.clone(),
                topic: to.topic,
                posting: Some(posting),
                at,
                deleted: false,
            };
            check(&post);
            net.deliveries.push((at, post.clone().fully_worded()));
            posts.push(post);
            Ok(id)
        })
        .await
    }

    async fn edit(&self, to: Destination, message: MessageId, screen: &Outgoing) -> Result<(), Failure> {
        self.change(to, message, |post| {
            assert_eq!(
                post.screen.attachment.is_some(),
                screen.attachment.is_some(),
                "an edit adds or drops a picture"
            );
            post.screen = screen.screen.clone();
        })
        .await
    }

    async fn delete(&self, to: Destination, message: MessageId) -> Result<(), Failure> {
        let too_old =
            |post: &Post| self.platform == Platform::Telegram && self.clock.now().since(post.at).as_secs() > 48 * 3_600;
        self.call(to, |net, chat| {
            match net.posts.entry(chat).or_default().iter_mut().rfind(|post| post.id == message) {
                Some(post) if too_old(post) && !post.deleted => Err(Failure::MessageGone),
                Some(post) => {
                    post.deleted = true;
                    Ok(())
                }
                None => Ok(()),
            }
        })
        .await
    }

    async fn leave(&self, group: &Chat) -> Result<(), Failure> {
        self.net.lock().unwrap().left.push(group.address);
        Ok(())
    }

    async fn edit_inline(&self, token: &str, screen: &Outgoing, picture: Picture<'_>) -> Result<(), Failure> {
        let [chat, message, expires] =
            std::array::from_fn(|index| token.split(' ').nth(index).unwrap().parse().unwrap());
        if self.clock.now() >= Time(expires) {
            return Err(Failure::MessageGone);
        }

        assert!(self.takes_inline_files() || screen.attachment.is_none() || matches!(picture, Picture::At(_)));
        let to = Destination { private: false, ..Destination::private(chat) };
        self.change(to, message, |post| post.screen = screen.screen.clone()).await
    }

    fn takes_inline_files(&self) -> bool {
        self.platform == Platform::Discord
    }

    async fn upload(&self, to: Destination, _: &Outgoing) -> Result<Upload, Failure> {
        let screen = Screen::from(Text::from(Span::Plain(UPLOAD.into()))).into();
        let message = self.post(to, &screen, Posting { alert: Alert::None, reply_to: None, nonce: 0 }).await?;
        Ok(Upload { message, file: format!("file {message}") })
    }

    async fn strip(&self, to: Destination, message: MessageId) -> Result<(), Failure> {
        self.change(to, message, |post| (post.screen.moves, post.screen.rows) = (Vec::new(), Vec::new())).await
    }
}
