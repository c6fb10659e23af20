//! Making and answering challenges, invitations, rematches and solo games.

use super::{friends, inline, routing};
use crate::bot::{Handled, Reply, Request};
use crate::chat::{
    Intent, Named, Options, SessionCommand, clean_name, invitation_code, new_invitation_code, say, screens,
};
use crate::computer::Level;
use crate::games::offers::{self, Requester};
use crate::rules::Color;
use crate::session::{Invitee, Offer, Refusal, Session, Status, salt};
use crate::store::{Scope, StoredSession, ViewKey};

pub async fn new_game(request: &mut Request<'_>, words: &str) -> Handled {
    request.sender()?;
    let named = named_opponent(request).await?;
    if named.as_ref().zip(request.bot()).is_some_and(|(named, bot)| is_named(named, bot.id, Some(&bot.handle))) {
        return solo(request, words).await;
    }
    if request.chat().private {
        return invite(request, words).await;
    }
    let to = invitee(request, named).await?;
    challenge(request, to, words).await
}

/// Whoever it names is challenged, if the bot can reach them.
pub async fn invite(request: &mut Request<'_>, words: &str) -> Handled {
    let Some(named) = request.input.message().and_then(|message| message.named.clone()) else {
        return invitation(request, words).await;
    };
    if !request.chat().private {
        let to = invitee(request, Some(named)).await?;
        return challenge(request, to, words).await;
    }
    if let Some(friend) = friends::find(request, &named).await? {
        return friends::challenge(request, friend, options(request, words, false)?.terms).await;
    }
    invitation(request, words).await?;
    let name = match named {
        Named::Person(person) => clean_name(&person.name),
        Named::Handle(handle) => clean_name(&handle),
    };
    Ok(Reply::own(say!(request.words(), "invite-not-sent", name = request.words().quote(&name))))
}

async fn invitation(request: &mut Request<'_>, words: &str) -> Handled {
    challenge(request, Invitee::Code(request.tx.random.draw(new_invitation_code)), words).await
}

pub async fn challenge(request: &mut Request<'_>, to: Invitee, words: &str) -> Handled {
    let (terms, by) = (options(request, words, false)?.terms, request.requester()?);
    let offer = Offer::new(request.register_sender()?.id, to, request.place(), request.tx.now);
    let offered = offers::offer(&mut request.tx, &by, terms, offer).await?;
    inline::show_here(request, &offered);
    Ok(Reply::silent())
}

pub async fn solo(request: &mut Request<'_>, words: &str) -> Handled {
    let (Options { terms, level }, by, place) = (options(request, words, true)?, request.requester()?, request.place());
    request.register_sender()?;
    let offered = offers::solo(&mut request.tx, &by, place, terms, level).await?;
    inline::show_here(request, &offered);
    Ok(Reply::silent())
}

pub async fn rematch(request: &mut Request<'_>, session: &StoredSession) -> Handled {
    request.seat_here(session)?;
    let by = request.requester()?;
    offers::rematch(&mut request.tx, &by, session).await?;
    if !(session.is_inline() && request.chat().private) {
        return Ok(Reply::silent());
    }
    let board = ViewKey::main(session, session.places()[Color::White].chat);
    let can_be_drawn = request.tx.store.permits().token(board, request.tx.now).await?.is_some();
    Ok(Reply::note(say!(request.words(), if can_be_drawn { "inline-rematch-sent" } else { "inline-rematch-waits" })))
}

pub async fn accept_typed(request: &mut Request<'_>, word: &str) -> Handled {
    if let Some(session) = routing::quoted_session(request).await? {
        return accept(request, &session, None, word).await;
    }
    let by = request.requester()?;
    let offers = request.sessions(Scope::Chat(request.chat().id), &[Status::Offered]).await?;
    let those = |test: &dyn Fn(&Offer) -> bool| -> Vec<StoredSession> {
        offers.iter().filter(|session| session.open_offer().is_some_and(test)).cloned().collect()
    };
    let mut fitting = those(&|offer| by.is_named_in(offer));
    if fitting.is_empty() {
        fitting = those(&|offer| by.may_accept(offer).is_ok());
    }
    // A button cannot carry the word, so with one the newest challenge is taken without asking.
    if !word.is_empty() {
        fitting.truncate(1);
    }
    let chosen = routing::one_of(request, fitting, Intent::Command(SessionCommand::Accept(None))).await?;
    let session = chosen.or(offers.first().cloned()).ok_or_else(|| say!(request.words(), "no-challenge"))?;
    accept(request, &session, None, word).await
}

pub async fn accept(request: &mut Request<'_>, session: &StoredSession, level: Option<Level>, word: &str) -> Handled {
    let (by, salt) = (answerer(request, session)?, salt(&request.input.id, word));
    request.register_sender()?;
    offers::accept(&mut request.tx, &by, session, level, &salt).await?;
    Ok(Reply::silent())
}

/// `words` holds the code, and after it perhaps a word for the salt.
pub async fn join(request: &mut Request<'_>, words: &str) -> Handled {
    let code = invitation_code(words).ok_or_else(|| say!(request.words(), "join-no-code"))?;
    let after_code = words.to_ascii_uppercase().find(&code).map_or("", |at| &words[at + code.len()..]);
    speak_as_the_inviter(request, &code).await?;
    let (guest, place, salt) = (request.register_sender()?.id, request.place(), salt(&request.input.id, after_code));
    offers::join(&mut request.tx, guest, place, &code, &salt).await?;
    Ok(Reply::silent())
}

/// An app's language says little, and a friend's says more. It stands until the guest chooses one.
async fn speak_as_the_inviter(request: &mut Request<'_>, code: &str) -> Handled<()> {
    let chat = request.chat();
    if chat.private
        && (chat.settings.lang.is_none() || chat.settings.lang_guessed)
        && let Some(id) = request.tx.store.sessions().invitation(code).await?
    {
        let lang = request.session(id).await?.places()[Color::White].lang;
        request.change_chat_settings(|settings| (settings.lang, settings.lang_guessed) = (Some(lang), true));
        request.speak(lang);
    }
    Ok(())
}

pub async fn decline(request: &mut Request<'_>, session: &StoredSession) -> Handled {
    let by = answerer(request, session)?;
    offers::decline(&mut request.tx, &by, session).await?;
    let is_shown_here = session.place_in(request.chat().id).is_some();
    Ok(if is_shown_here { Reply::silent() } else { Reply::replace(say!(request.words(), "done")) })
}

/// Someone whose other usernames could not be looked up may yet be the one invited.
fn answerer(request: &Request<'_>, session: &Session) -> Handled<Requester> {
    let by = request.requester()?;
    let is_in_doubt =
        |offer: &Offer| matches!(offer.to, Invitee::Handle(_)) && offer.host != by.player && !by.is_named_in(offer);
    if request.input.lookup_failed && session.open_offer().is_some_and(is_in_doubt) {
        return Err(say!(request.words(), "lookup-failed").into());
    }
    Ok(by)
}

/// Whom the command mentions, or else replies to. A reply to a board is no challenge to the bot that posted it.
async fn named_opponent(request: &Request<'_>) -> Handled<Option<Named>> {
    let named = request.input.message().and_then(|message| message.named.clone());
    let (None, Some(quoted)) = (&named, request.input.quoted()) else { return Ok(named) };
    if request.quoted_subject().await?.is_some() {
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
    let (host, marks_bots) = (request.sender()?, request.abilities().marks_bots_by_name);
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

        Some(Named::Handle(handle)) if !(marks_bots && handle.to_ascii_lowercase().ends_with("bot")) => {
            Ok(Invitee::Handle(handle))
        }
        Some(_) => Err(say!(request.words(), "challenge-bot").into()),
    }
}

fn options(request: &Request<'_>, words: &str, solo: bool) -> Handled<Options> {
    let parsed = Options::parse(words, request.chat().settings.terms, solo);
    parsed.map_err(|bad| screens::bad_option(request.words(), &bad, solo).into())
}
