//! Making and answering challenges, invitations, rematches and solo games.

use super::reply::{Handled, Reply};
use super::request::Request;
use super::routing;
use crate::chat::{
    Intent, Message, Named, Options, SessionCommand, invitation_code, new_invitation_code, say, screens,
};
use crate::computer::Level;
use crate::games::offers::{self, Rematch};
use crate::platform::{MessageId, Platform};
use crate::rules::Color;
use crate::session::{Closed, Invitee, Offer, Refusal, Status, Terms, Who, salt};
use crate::store::{Scope, Stored};

pub(super) async fn new_game(request: &mut Request<'_>, message: &Message, words: &str) -> Handled {
    request.sender()?;
    let named = named_opponent(request, message).await?;
    if let Some((named, bot)) = named.as_ref().zip(request.bot())
        && is_named(named, bot.id, Some(&bot.handle))
    {
        return solo(request, words).await;
    }
    if request.chat().private {
        return invite(request, words).await;
    }
    let to = invitee(request, named).await?;
    let (terms, offer) = (options(request, words, false)?.terms, plain_offer(request, to)?);
    create(request, terms, offer).await
}

pub(super) async fn open_challenge(request: &mut Request<'_>) -> Handled {
    let (terms, offer) = (request.chat().settings.terms, plain_offer(request, Invitee::Anyone)?);
    create(request, terms, offer).await
}

pub(super) async fn solo(request: &mut Request<'_>, words: &str) -> Handled {
    let Options { terms, level } = options(request, words, true)?;
    let offer = plain_offer(request, Invitee::Computer(level.unwrap_or(Level::Medium)))?;
    create(request, Terms { hints: false, ..terms }, Offer { level_chosen: level.is_some(), ..offer }).await
}

pub(super) async fn invite(request: &mut Request<'_>, words: &str) -> Handled {
    let code = request.games.random.draw(new_invitation_code);
    let (terms, offer) = (options(request, words, false)?.terms, plain_offer(request, Invitee::Code(code))?);
    create(request, terms, offer).await
}

pub(super) async fn rematch(request: &mut Request<'_>, session: &Stored) -> Handled {
    request.seat_here(session)?;
    let (player, here) = (request.sender()?.id, request.place());
    let key = match offers::rematch(request.games, &mut request.tx, player, session, Some(here)).await? {
        Rematch::Offered(_) => return Ok(Reply::Silent),
        Rematch::Earlier(_, Status::Offered) => "rematch-offered",
        Rematch::Earlier(_, Status::Over) => "rematch-over",
        Rematch::Earlier(..) => "rematch-begun",
        Rematch::OpponentGone => "rematch-gone",
        Rematch::Unwelcome => "rematch-unwelcome",
    };
    Err(say!(request.words(), key).into())
}

pub(super) async fn accept_typed(request: &mut Request<'_>, quoted: Option<MessageId>, word: &str) -> Handled {
    if let Some(session) = routing::quoted_session(request, quoted).await? {
        return accept(request, &session, None, word).await;
    }
    let player = request.sender()?;
    let offers = request.sessions(Scope::Chat(request.chat().id), &[Status::Offered]).await?;
    let handle = |offer: &Offer| handle_for(request, offer);
    let those = |test: &dyn Fn(&Offer) -> bool| -> Vec<Stored> {
        offers.iter().filter(|session| session.open_offer().is_some_and(test)).cloned().collect()
    };
    let mut fitting = those(&|offer| offer.names(player.id, handle(offer)));
    if fitting.is_empty() {
        fitting = those(&|offer| offer.admits(player.id, handle(offer)).is_ok());
    }
    // A button cannot carry the word, so with one the newest challenge is taken without asking.
    if !word.is_empty() {
        fitting.truncate(1);
    }
    let chosen = routing::one_of(request, fitting, Intent::Command(SessionCommand::Accept(None))).await?;
    let session = chosen.or(offers.first().cloned()).ok_or_else(|| say!(request.words(), "no-challenge"))?;
    accept(request, &session, None, word).await
}

pub(super) async fn accept(request: &mut Request<'_>, session: &Stored, level: Option<Level>, word: &str) -> Handled {
    let player = request.sender()?;
    let offer = session.open_offer().ok_or(Refusal::OfferClosed)?;
    check_handles_are_known(request, offer)?;
    offer.admits(player.id, handle_for(request, offer))?;
    let guest = match offer.to {
        _ if offer.places[Color::Black].chat != request.chat().id => return Err(Refusal::NotInvited.into()),
        Invitee::Computer(proposed) => Who::Computer(level.unwrap_or(proposed)),
        _ => Who::Player(player.id),
    };
    seat_guest(request, session, guest, word).await
}

/// `words` holds the code, and after it perhaps a word for the salt.
pub(super) async fn join(request: &mut Request<'_>, words: &str) -> Handled {
    let code = invitation_code(words).ok_or_else(|| say!(request.words(), "join-no-code"))?;
    let id =
        request.tx.store.sessions().invitation(&code).await?.ok_or_else(|| say!(request.words(), "join-unknown"))?;
    let after_code = words.to_ascii_uppercase().find(&code).map_or("", |at| &words[at + code.len()..]);
    let (session, guest) = (request.session(id).await?, Who::Player(request.sender()?.id));
    seat_guest(request, &session, guest, after_code).await
}

pub(super) async fn decline(request: &mut Request<'_>, session: &Stored) -> Handled {
    let player = request.sender()?;
    let why = match session.open_offer().ok_or(Refusal::OfferClosed)? {
        offer if offer.host == player.id => Closed::Withdrawn,
        offer if offer.names(player.id, handle_for(request, offer)) => Closed::Declined,
        offer => {
            check_handles_are_known(request, offer)?;
            return Err(say!(request.words(), "not-your-button").into());
        }
    };
    request.games.change(&mut request.tx, session, |session, cx| session.close(why, cx)).await?;
    Ok(Reply::Silent)
}

/// The one of the sender's usernames that the offer is made to, if any is.
fn handle_for<'a>(request: &Request<'a>, offer: &Offer) -> Option<&'a str> {
    let (Invitee::Handle(invited), Some(sender)) = (&offer.to, request.input.sender()) else { return None };
    sender.handle.iter().chain(&sender.other_handles).map(String::as_str).find(|own| own.eq_ignore_ascii_case(invited))
}

/// Someone whose other usernames could not be looked up may yet be the one invited.
fn check_handles_are_known(request: &Request<'_>, offer: &Offer) -> Handled<()> {
    let is_in_doubt = matches!(offer.to, Invitee::Handle(_)) && handle_for(request, offer).is_none();
    if is_in_doubt && request.input.lookup_failed { Err(say!(request.words(), "lookup-failed").into()) } else { Ok(()) }
}

/// Whom the command mentions, or else replies to. A reply to a board is no challenge to the bot that posted it.
async fn named_opponent(request: &Request<'_>, message: &Message) -> Handled<Option<Named>> {
    let (None, Some(quoted)) = (&message.named, &message.quoted) else { return Ok(message.named.clone()) };
    if request.tx.store.views().subject_of(request.chat().id, quoted.message).await?.is_some() {
        return Ok(None);
    }
    let author = quoted.author.clone().ok_or_else(|| say!(request.words(), "challenge-anonymous"))?;
    Ok(Some(Named::Person(author)))
}

fn is_named(named: &Named, user: i64, handle: Option<&str>) -> bool {
    match named {
        Named::Person(person) => person.id == user,
        Named::Handle(named) => handle.is_some_and(|handle| handle.eq_ignore_ascii_case(named)),
    }
}

async fn invitee(request: &mut Request<'_>, named: Option<Named>) -> Handled<Invitee> {
    let (host, on_discord) = (request.sender()?, request.chat().address.platform == Platform::Discord);
    match named {
        None => Ok(Invitee::Anyone),
        Some(named) if is_named(&named, host.address.id, host.handle.as_deref()) => Err(Refusal::OwnOffer.into()),
        Some(Named::Person(person)) if !person.is_bot => {
            let guest = request.player(&person).await?;
            if guest.revision == 0 {
                request.tx.save_player(&guest);
            }
            Ok(Invitee::Player(guest.id))
        }
        // Telegram keeps names that end in "bot" for bots.
        Some(Named::Handle(handle)) if on_discord || !handle.to_ascii_lowercase().ends_with("bot") => {
            Ok(Invitee::Handle(handle))
        }
        Some(_) => Err(say!(request.words(), "challenge-bot").into()),
    }
}

fn options(request: &Request<'_>, words: &str, solo: bool) -> Handled<Options> {
    let parsed = Options::parse(words, request.chat().settings.terms, solo);
    parsed.map_err(|bad| screens::bad_option(request.words(), &bad, solo).into())
}

fn plain_offer(request: &Request<'_>, to: Invitee) -> Handled<Offer> {
    Ok(Offer::new(request.sender()?.id, to, request.place(), request.tx.now))
}

async fn create(request: &mut Request<'_>, terms: Terms, offer: Offer) -> Handled {
    request.register_sender()?;
    offers::create(request.games, &mut request.tx, terms, offer).await?;
    Ok(Reply::Silent)
}

async fn seat_guest(request: &mut Request<'_>, session: &Stored, guest: Who, word: &str) -> Handled {
    request.register_sender()?;
    let (place, salt) = (request.place(), salt(&request.input.id, word));
    request.games.accept(&mut request.tx, session, guest, place, salt).await?;
    Ok(Reply::Silent)
}
