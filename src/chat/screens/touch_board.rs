//! The buttons that lead to the touch board.

use super::ChatContext;
use crate::chat::{Button, ButtonData, PageTarget, Screen, SessionCommand, Target, Text, Words};
use crate::games::SessionInfo;

pub(super) fn open_game_button(cx: &ChatContext, info: &SessionInfo) -> Option<Button> {
    open_button(cx, PageTarget::Game(info.id), ButtonData::Session(info.id, SessionCommand::Open))
}

/// Where the platform cannot say who opens the page, the button asks for a personal link.
pub(super) fn open_button(cx: &ChatContext, page: PageTarget, link_request: ButtonData) -> Option<Button> {
    cx.public_url.as_ref()?;
    Some(cx.words.button("button-open-board", cx.page_link(Some(page)).unwrap_or(link_request.into())))
}

pub(super) fn watch_link(cx: &ChatContext, info: &SessionInfo) -> Option<Target> {
    Some(Target::Url(cx.public_url.as_ref()?.watch(info.id, info.watch_key.as_ref()?)))
}

pub fn open_board(words: Words, text: Text, target: Target) -> Screen {
    Screen::from(text).with_row([words.button("button-open-board", target)])
}
