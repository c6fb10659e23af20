//! Bringing a view in an inline chat up to date. Its message can be edited, and never posted again.

use super::attempt::park;
use super::client::ChatClient;
use super::pacing::next_call;
use super::views::put_off;
use super::{Failure, Picture, Upload};
use crate::chat::{Outgoing, Screen};
use crate::games::{Showing, Transaction};
use crate::platform::Address;
use crate::session::DAY;
use crate::store::{Chat, Item, Priority, Result, View, Write};
use crate::subjects::{Drawn, Presenter};

/// What a message shows after an edit.
#[derive(Clone, Copy, PartialEq)]
enum Shown {
    Picture,
    Text,
    /// The request to open the bot, since its picture had no way there.
    Request,
}

type Sent = std::result::Result<Shown, Failure>;

pub(super) async fn show(
    client: &mut ChatClient<'_>,
    presenter: &Presenter,
    results: &mut Transaction<'_>,
    chat: &Chat,
    view: View,
) -> Result<()> {
    let shown = |view| Write::ViewShown { view, sent_to: chat.address.id };
    let Some(content) = presenter.view(chat, view).await? else {
        results.write(shown(view));
        return Ok(());
    };
    let sent = match results.store.permits().token(view.key, client.now()).await? {
        Some(token) => Edit { client, view, token: &token }.make(presenter, &content).await?,
        None => Err(Failure::MessageGone),
    };
    results.now = client.now();
    if let Some(awaited) = content.awaited {
        let showing = match sent {
            Ok(Shown::Picture | Shown::Text) => awaited,
            Ok(Shown::Request) | Err(Failure::MessageGone) => Showing::ShutOut(chat.id),
            Err(_) => Showing::Failed,
        };
        client.queue.unsaved.showings.push((view.key.subject, showing));
    }
    match sent {
        Ok(Shown::Picture | Shown::Text) => {
            results.write(shown(View { has_picture: view.has_picture || sent == Ok(Shown::Picture), ..view }));
            client.metrics.board_seconds.observe(results.now.since(view.due.unwrap_or_default()).as_secs_f64());
        }
        Err(Failure::MessageGone) => results.write(Write::ViewSetAside(view)),
        Err(Failure::NoAttachments) if content.screen.attachment.is_some() => {
            results.write(Write::ForbidPictures { chat: chat.id, until: results.now + DAY });
        }
        Err(failure) if !failure.may_pass() => results.write(put_off(view, results.now)),
        Ok(Shown::Request) | Err(_) => {}
    }
    Ok(())
}

/// One edit of one message.
struct Edit<'a, 'c> {
    client: &'a mut ChatClient<'c>,
    view: View,
    token: &'a str,
}

impl Edit<'_, '_> {
    /// A picture goes as a file if it can, else by its address, else through a player's private chat.
    async fn make(&mut self, presenter: &Presenter, content: &Drawn) -> Result<Sent> {
        let screen = &content.screen;
        if screen.attachment.is_none() || self.client.messenger.takes_inline_files() {
            return Ok(self.as_it_is(screen.clone()).await);
        }
        if let Some(address) = presenter.picture_address(self.view, self.token) {
            match self.with_picture_at(&address, screen).await {
                Err(Failure::Rejected(_)) => {}
                sent => return Ok(sent),
            }
        }
        Ok(match (self.upload(&content.players, screen).await?, content.request.clone()) {
            (Ok(Some(file)), _) => self.with_picture_at(&file, screen).await,
            (Ok(None), Some(request)) => self.ask(request).await?,
            (Ok(None), None) => self.as_it_is(Screen { attachment: None, ..screen.clone() }).await,
            (Err(failure), _) => Err(failure),
        })
    }

    /// The view is put off first, so that whoever does as they are asked finds it waiting for them.
    async fn ask(&mut self, request: Screen) -> Result<Sent> {
        let mut tx = self.client.games.begin();
        tx.write(put_off(self.view, tx.now));
        tx.commit().await?;
        Ok(self.as_it_is(request).await.map(|_| Shown::Request))
    }

    async fn as_it_is(&mut self, screen: Screen) -> Sent {
        let (picture, shown) = match screen.attachment {
            Some(_) => (Picture::Attached, Shown::Picture),
            None if self.view.has_picture => (Picture::Leftover, Shown::Text),
            None => (Picture::Attached, Shown::Text),
        };
        let screen = self.client.render(screen);
        self.client.edit_inline(self.token, &screen, picture).await.map(|()| shown)
    }

    /// The platform takes the picture from there, so none is drawn here.
    async fn with_picture_at(&mut self, source: &str, screen: &Screen) -> Sent {
        let screen = Outgoing { screen: screen.clone(), file: Vec::new() };
        self.client.edit_inline(self.token, &screen, Picture::At(source)).await.map(|()| Shown::Picture)
    }

    /// Gives the file's id, unless every player's chat is shut. It spends the allowance of whichever has most left.
    async fn upload(
        &mut self,
        players: &[Address],
        screen: &Screen,
    ) -> Result<std::result::Result<Option<String>, Failure>> {
        let (store, now) = (self.client.games.store(), self.client.now());
        let rate = self.client.rate.and(self.client.messenger.rates()).map(|rates| rates.private_chat);
        let mut chats = Vec::new();
        for &player in players {
            chats.extend(store.leases().open_chat(player).await?.map(|(chat, pace)| (player, chat, pace)));
        }
        chats.sort_by_key(|(.., pace)| pace.until.max(pace.not_before));
        for (player, chat, pace) in chats {
            let opens = next_call(pace, rate);
            if opens > now {
                return Ok(Err(self.client.hold_until(opens)));
            }
            if let Some(rate) = rate {
                store.leases().charge(chat, rate.charged(pace.until, now)).await?;
            }
            let picture = self.client.render(screen.clone());
            match self.client.upload(player, &picture).await {
                Ok(None) => park(self.client.games, player).await?,
                Ok(Some(Upload { message, file })) => {
                    let removal = Item::Remove { message, strip: false };
                    // Saved at once, so that a crash during the edit leaves no picture behind.
                    let mut tx = self.client.games.begin();
                    tx.enqueue(chat, self.view.key.subject, removal, Priority::Live);
                    tx.commit().await?;
                    return Ok(Ok(Some(file)));
                }
                Err(failure) => return Ok(Err(failure)),
            }
        }
        Ok(Ok(None))
    }
}
