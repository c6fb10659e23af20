//! One attempt at one command or tap: who is asking, where and in which language, and its transaction.

use std::sync::Arc;

use super::{Handled, Reply, Service};
use crate::chat::screens::ChatContext;
use crate::chat::{Identity, Input, Lang, NameOf, Person, Screen, Text, Words, clean_name, say, screens};
use crate::games::offers::Requester;
use crate::games::{BoardState, GAMES_A_PERSON, JobSize, MatchState, Refused, Transaction, join_server};
use crate::platform::{Abilities, Address, Platform};
use crate::rules::Color;
use crate::session::{ChatId, Place, PlayerId, Refusal, Session, SessionId, Status};
use crate::store::{Chat, ChatSettings, Mark, Player, Result, Scope, StoredSession, Subject, ViewKey, Write};

/// As many servers as Discord lets a user join.
const MOST_NICKNAMES: usize = 200;

pub struct Request<'a> {
    pub input: &'a Input,
    pub service: &'a Service,
    pub tx: Transaction<'a>,
    chat: Chat,
    /// Whether this is the first that has been heard from the chat.
    pub is_chat_new: bool,
    /// `None` for an anonymous admin.
    sender: Option<Player>,
    /// The chat's language, and once a game is entered, that game's.
    words: Words,
}

impl<'a> Request<'a> {
    /// Finds the chat and the sender, and notes their present names. A person and their private chat are stored only
    /// once something needs them, so that asking for help stores nothing of them.
    pub async fn begin(service: &'a Service, input: &'a Input) -> Result<Request<'a>> {
        let (games, origin) = (&*service.games, &input.origin);
        let mut tx = games.begin();
        let mut known = tx.chat_at(origin.address).await?;
        let is_chat_new = known.is_none();
        if let Some(server) = origin.server.filter(|_| known.as_ref().is_none_or(|chat| chat.layers.is_none())) {
            join_server(games, origin.address, server).await?;
            tx = games.begin();
            known = tx.chat_at(origin.address).await?;
        }
        tx.record_input(origin.address.platform, &input.id);
        let chat = known.unwrap_or_else(|| Chat {
            settings: ChatSettings {
                lang: input.private_lang(),
                lang_guessed: origin.private,
                ..ChatSettings::default()
            },
            ..Chat::new(tx.random.draw(ChatId::random), origin.address, origin.private)
        });
        let words = service.presenter.words(&chat);
        let mut request = Request { input, service, tx, chat, is_chat_new, sender: None, words };
        request.update_chat();
        if let Some(person) = input.sender() {
            let sender = request.player(person).await?;
            request.words.zone = sender.preferences.zone.unwrap_or(words.zone);
            request.sender = Some(sender);
        }
        Ok(request)
    }

    pub fn chat(&self) -> &Chat {
        &self.chat
    }

    pub fn words(&self) -> Words {
        self.words
    }

    pub fn sender(&self) -> Handled<Player> {
        self.sender.clone().ok_or_else(|| say!(self.words, "anonymous-admin").into())
    }

    pub fn sender_id(&self) -> Option<PlayerId> {
        self.sender.as_ref().map(|player| player.id)
    }

    /// An owner never is.
    pub fn is_sender_banned(&self) -> bool {
        self.sender.as_ref().is_some_and(|sender| sender.banned && !self.service.is_owner(sender.address))
    }

    /// For the door to a game.
    pub fn requester(&self) -> Handled<Requester> {
        let person = self.input.sender().into_iter();
        let handles = person.flat_map(|person| person.handle.iter().chain(&person.other_handles)).cloned().collect();
        Ok(Requester { player: self.sender()?.id, handles, from: Some(self.place()) })
    }

    pub fn abilities(&self) -> Abilities {
        self.input.origin.abilities
    }

    pub fn context(&self) -> ChatContext {
        ChatContext { words: self.words, ..self.service.presenter.context(&self.chat, self.tx.now) }
    }

    /// Who the bot is on this platform.
    pub fn bot(&self) -> Option<Arc<Identity>> {
        self.service.presenter.bot(self.chat.address.platform)
    }

    pub fn is_reply_to_bot(&self) -> bool {
        let author = self.input.quoted().and_then(|quoted| quoted.author.as_ref());
        author.zip(self.bot()).is_some_and(|(author, bot)| author.id == bot.id)
    }

    /// What the message that was replied to shows, if it is a view.
    pub async fn quoted_subject(&self) -> Result<Option<Subject>> {
        let Some(quoted) = self.input.quoted() else { return Ok(None) };
        Ok(self.tx.store.views().of_message(self.chat.id, quoted.message).await?.map(|view| view.subject))
    }

    pub async fn tapped_view(&self) -> Result<Option<ViewKey>> {
        let Some(tap) = self.input.tap() else { return Ok(None) };
        self.tx.store.views().of_message(self.chat.id, tap.message).await
    }

    pub fn place(&self) -> Place {
        let place = Place::new(self.chat.id, self.input.origin.topic, self.service.presenter.lang_of(&self.chat));
        Place { inline: self.chat.address.is_inline(), ..place }
    }

    pub async fn player(&mut self, person: &Person) -> Result<Player> {
        known_as(&mut self.tx, self.chat.address.platform, self.input.origin.server, person).await
    }

    /// Stores the sender and the chat if they are new, since something is about to refer to them.
    pub fn register_sender(&mut self) -> Handled<Player> {
        let player = self.sender()?;
        if player.revision == 0 {
            self.tx.save_player(&player);
        }
        if self.chat.revision == 0 {
            self.tx.save_chat(&self.chat);
        }
        if !self.chat.private {
            // A large group may not report a return.
            self.tx.write(Write::Departure { chat: self.chat.id, player: player.id, has_left: false });
        }
        Ok(player)
    }

    pub fn change_sender(&mut self, change: impl FnOnce(&mut Player)) -> Handled<Player> {
        let mut player = self.register_sender()?;
        change(&mut player);
        self.tx.save_player(&player);
        self.sender = Some(player.clone());
        Ok(player)
    }

    pub fn change_chat_settings(&mut self, change: impl FnOnce(&mut ChatSettings)) {
        let mut wanted = self.chat.settings.clone();
        change(&mut wanted);
        self.tx.save_chat_settings(&mut self.chat, wanted);
    }

    pub fn drop_chat_overrides(&mut self) {
        self.chat.drop_overrides();
        self.tx.save_chat(&self.chat);
        self.speak(self.service.presenter.lang_of(&self.chat));
    }

    /// Answers in this language from here on.
    pub fn speak(&mut self, lang: Lang) {
        self.words.lang = lang;
    }

    /// Answers in this language from here on, and makes it the chat's. False if an admin's choice stands in the way.
    pub fn set_chat_lang(&mut self, lang: Lang) -> bool {
        self.speak(lang);
        let by_admin = self.input.from_admin && !self.chat.private;
        if self.chat.settings.lang_by_admin && !by_admin {
            return self.chat.settings.lang == Some(lang);
        }
        self.change_chat_settings(|settings| {
            (settings.lang, settings.lang_by_admin, settings.lang_guessed) = (Some(lang), by_admin, false)
        });
        true
    }

    pub async fn session(&mut self, id: SessionId) -> Handled<StoredSession> {
        Ok(self.tx.session(id).await?.ok_or(Refused::NoSuchSubject)?)
    }

    /// The most recently touched first.
    pub async fn sessions(&mut self, scope: Scope, statuses: &[Status]) -> Result<Vec<StoredSession>> {
        self.tx.sessions(scope, statuses, 2 * GAMES_A_PERSON).await
    }

    /// The sender's in this chat.
    pub async fn own_sessions(&mut self, statuses: &[Status]) -> Result<Vec<StoredSession>> {
        let Some(player) = self.sender_id() else { return Ok(Vec::new()) };
        self.sessions(Scope::PlayerIn(player, self.chat.id), statuses).await
    }

    /// Posts the session's board anew, silently.
    pub fn bring_down(&mut self, session: &Session) {
        self.tx.mark(ViewKey::main(session, self.chat.id), Mark::REPOST);
    }

    /// Checks that the session is shown in this chat, and takes on its language.
    pub fn enter(&mut self, session: &Session) -> Handled<()> {
        self.speak(self.place_of(session)?.lang);
        Ok(())
    }

    /// How this chat shows the session. An inline one is also its players' own chats' to look back on.
    pub fn place_of(&self, session: &Session) -> Handled<Place> {
        let is_own = self.chat.private && session.is_inline() && self.seat_in(session).is_some();
        Ok(session.place_in(self.chat.id).or(is_own.then(|| self.place())).ok_or(Refused::NoSuchSubject)?)
    }

    /// An inline chat has no commands to point to.
    pub fn word(&self, refused: &Refused) -> Text {
        match refused {
            Refused::Session(Refusal::Stale) if self.chat.address.is_inline() => say!(self.words, "inline-stale"),
            Refused::Session(Refusal::NotSeated) if self.chat.address.is_inline() => {
                say!(self.words, "inline-not-seated")
            }
            _ => screens::refusal(self.words, refused),
        }
    }

    /// The sender's seat, wherever they play it.
    pub fn seat_in(&self, session: &Session) -> Option<Color> {
        session.color_of(self.sender_id()?)
    }

    /// Enters the session, and gives the seat that the sender plays in this chat.
    pub fn seat_here(&mut self, session: &Session) -> Handled<Color> {
        self.enter(session)?;
        let is_here =
            |&color: &Color| [session.places()[color].chat, session.board_chats()[color]].contains(&self.chat.id);
        let seat = session.color_of(self.sender()?.id).filter(is_here);
        Ok(seat.ok_or(Refusal::NotSeated)?)
    }

    pub async fn board(&mut self, session: &StoredSession) -> Result<BoardState> {
        self.service.presenter.board(&mut self.tx, session, &self.chat).await
    }

    /// An offer has none.
    pub async fn match_board(&mut self, session: &StoredSession) -> Handled<Box<MatchState>> {
        match self.board(session).await? {
            BoardState::Match(board) => Ok(board),
            BoardState::Offer(_) => Err(say!(self.words, "not-started").into()),
        }
    }

    /// For work of a few milliseconds, which the input waits for.
    pub async fn compute<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Handled<T> {
        let computed = self.service.games.jobs().compute(JobSize::Quick, work).await;
        computed.ok_or_else(|| say!(self.words, "failed-unexpectedly").into())
    }

    /// A message that is made on another thread, once the input has been answered.
    pub fn computed_later(&self, size: JobSize, work: impl FnOnce() -> Screen + Send + 'static) -> Reply {
        let (games, failed) = (self.service.games.clone(), say!(self.words, "failed-unexpectedly"));
        Reply::job(async move { Ok(games.jobs().compute(size, work).await.or(Some(failed.into()))) })
    }

    fn update_chat(&mut self) {
        let (origin, before) = (&self.input.origin, self.chat.clone());
        let title = clean_name(&origin.title);
        if !origin.private && !title.is_empty() {
            self.chat.title = title;
        }
        self.chat.server = origin.server.or(self.chat.server);
        let is_new = self.chat.revision == 0;
        let needs_saving = if is_new { !origin.private } else { self.chat != before };
        if needs_saving {
            self.tx.save_chat(&self.chat);
        }
        if self.chat.parked {
            self.tx.write(Write::Unpark(self.chat.id));
        }
    }
}

/// The person's row with their present name, or a new one that is not stored yet.
pub async fn known_as(
    tx: &mut Transaction<'_>,
    platform: Platform,
    server: Option<i64>,
    person: &Person,
) -> Result<Player> {
    let address = Address { platform, id: person.id };
    let known = tx.player_at(address).await?;
    let before = known.unwrap_or_else(|| Player::new(tx.random.draw(PlayerId::random), address));
    let handle = person.handle.as_deref().map(|handle| clean_name(handle).to_lowercase());
    let name = NameOf { name: &clean_name(&person.name), handle: handle.as_deref(), id: Some(before.id) }.visible();
    let mut player = Player { name, handle, ..before.clone() };
    if let Some(server) = server {
        player.nicknames.remove(&server);
        let nickname = person.nickname.as_deref().filter(|_| player.nicknames.len() < MOST_NICKNAMES);
        player.nicknames.extend(nickname.map(|nickname| (server, clean_name(nickname))));
    }
    // Someone who is banned may have been forgotten since.
    if player.revision > 0 && player != before && !player.banned {
        tx.save_player(&player);
    }
    Ok(player)
}
