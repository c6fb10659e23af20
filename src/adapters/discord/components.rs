//! A screen's buttons as Discord's five rows of five.

use serenity::all::{CreateActionRow, CreateButton, CreateSelectMenu, CreateSelectMenuKind, CreateSelectMenuOption};
use serenity::model::application::ButtonStyle;

use crate::adapters::length::shorten;
use crate::chat::{Button, Screen, Target, Tone};

const ROWS: usize = 5;
const BUTTONS_IN_A_ROW: usize = 5;
const OPTIONS_IN_A_MENU: usize = 25;
const LABEL_UNITS: usize = 80;

pub fn layout(screen: &Screen) -> Vec<CreateActionRow> {
    let by_die: Vec<_> = screen.move_rows(BUTTONS_IN_A_ROW).collect();
    let packed: Vec<_> = screen.moves.chunks(BUTTONS_IN_A_ROW).collect();
    let mut rows: Vec<_> = match [by_die, packed].into_iter().find(|moves| moves.len() + screen.rows.len() <= ROWS) {
        Some(moves) => moves.into_iter().map(row).collect(),
        None => menus(&screen.moves, &screen.moves_prompt),
    };
    rows.extend(screen.rows.iter().filter(|row| !row.is_empty()).map(|buttons| row(buttons)));
    rows
}

fn style(tone: Tone) -> ButtonStyle {
    match tone {
        Tone::Plain => ButtonStyle::Secondary,
        Tone::Primary => ButtonStyle::Primary,
        Tone::Success => ButtonStyle::Success,
        Tone::Danger => ButtonStyle::Danger,
    }
}

fn row(buttons: &[Button]) -> CreateActionRow {
    let button = |Button { label, target, tone }: &Button| {
        let blank = match target {
            Target::Data(data) => CreateButton::new(data).style(style(*tone)),
            Target::Url(url) | Target::WebApp(url) => CreateButton::new_link(url),
            Target::PickChat(_) | Target::TypeHere(_) => return None,
        };
        Some(blank.label(shorten(label, LABEL_UNITS)))
    };
    CreateActionRow::Buttons(buttons.iter().filter_map(button).collect())
}

/// As few menus as hold the moves, of even length. An option's value is the data that its button would have had.
fn menus(moves: &[Button], prompt: &str) -> Vec<CreateActionRow> {
    let count = moves.len().div_ceil(OPTIONS_IN_A_MENU).max(1);
    let menu = |(index, moves): (usize, &[Button])| {
        let options = moves.iter().filter_map(|Button { label, target, .. }| match target {
            Target::Data(data) => Some(CreateSelectMenuOption::new(label, data)),
            _ => None,
        });
        let prompt = match moves {
            [first, .., last] if count > 1 => format!("{prompt} ({} … {})", first.label, last.label),
            _ => prompt.to_owned(),
        };
        let kind = CreateSelectMenuKind::String { options: options.collect() };
        let menu = CreateSelectMenu::new(format!("menu {index}"), kind).placeholder(shorten(&prompt, LABEL_UNITS));
        CreateActionRow::SelectMenu(menu)
    };
    moves.chunks(moves.len().div_ceil(count).max(1)).enumerate().map(menu).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use serde_json::Value;

    use super::*;

    fn laid_out(moves: usize, rows: usize) -> Vec<Vec<Value>> {
        let button = |n: usize| Button::new(n.to_string(), Target::Data(n.to_string()));
        let screen = Screen {
            moves: (0..moves).map(button).collect(),
            rows: (moves..moves + rows).map(|n| vec![button(n)]).collect(),
            ..Screen::default()
        };
        let row = |row| serde_json::to_value(row).unwrap()["components"].as_array().unwrap().clone();
        layout(&screen).into_iter().map(row).collect()
    }

    #[test]
    fn every_move_stays_reachable_in_order_within_discords_limits() {
        for (moves, beside) in (0..=30).flat_map(|moves| (0..=3).map(move |beside| (moves, beside))) {
            let rows = laid_out(moves, beside);
            assert!(rows.len() <= 5 && rows.iter().all(|row| (1..=5).contains(&row.len())));
            let (mut ids, mut offered) = (HashSet::new(), Vec::new());
            for part in rows.iter().flatten() {
                assert!(ids.insert(part["custom_id"].to_string()));
                match part["options"].as_array() {
                    Some(options) if options.len() > 25 => panic!("a menu of {}", options.len()),
                    Some(options) => offered.extend(options.iter().map(|option| option["value"].clone())),
                    None => offered.push(part["custom_id"].clone()),
                }
            }
            assert_eq!(offered, (0..moves + beside).map(|n| n.to_string()).collect::<Vec<_>>());
        }
    }

    #[test]
    fn moves_are_buttons_while_they_fit() {
        let widths = |moves| laid_out(moves, 1).iter().map(Vec::len).collect::<Vec<_>>();
        assert_eq!(widths(20), [5, 5, 5, 5, 1]);
        assert_eq!(widths(21), [1, 1]);
    }
}
