//! A game as an animated GIF.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::art::Art;
use super::layout::PICTURE;
use super::scene::Scene;
use super::theme::Ink;
use crate::rules::Position;

const MAX_BYTES: usize = 5_000_000;
/// How long a turn and the final board are shown, in hundredths of a second.
const TURN_DELAY: u16 = 90;
const LAST_DELAY: u16 = 500;
const UNCHANGED: u8 = Ink::Clear as u8;

/// One frame a scene, in the first one's theme, in under 5 MB. A game too long for that is drawn smaller, and then
/// loses frames evenly.
pub(crate) fn replay_gif(frames: &[Scene]) -> Vec<u8> {
    if frames.is_empty() {
        return replay_gif(&[Scene::new(Position::START, None)]);
    }
    within(frames, MAX_BYTES)
}

fn within(frames: &[Scene], limit: usize) -> Vec<u8> {
    // Sizes are in sixths of the board picture. Those that a game of this length would outgrow are not tried.
    let sixths: &[i32] = match frames.len() {
        ..=160 => &[4, 3, 2],
        161..=260 => &[3, 2],
        _ => &[2],
    };
    let attempts = sixths.iter().map(|&sixths| (sixths, 1)).chain((1..usize::BITS).map(|power| (2, 1 << power)));
    let mut attempts = attempts.map(|(sixths, stride)| encode(frames, sixths, stride, limit));
    attempts.find_map(|gif| gif.expect("memory takes every write")).expect("one small frame is within the limit")
}

/// Every `stride`th frame, counting back from the last, unless they reach the limit.
fn encode(frames: &[Scene], sixths: i32, stride: usize, limit: usize) -> Result<Option<Vec<u8>>, EncodingError> {
    let theme = frames[0].theme;
    let [width, height] = [PICTURE.width, PICTURE.height].map(|size| (size * sixths / 6) as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, Art::of(theme).palette.bytes())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    for (index, scene) in frames.iter().enumerate().skip((frames.len() - 1) % stride).step_by(stride) {
        let pixels = Scene { theme, ..scene.clone() }.canvas().shrunk(PICTURE, sixths, 6).pixels.into_raw();
        let changes = pixels.iter().zip(&shown).map(|(&new, &old)| if new == old { UNCHANGED } else { new });
        encoder.write_frame(&Frame {
            width,
            height,
            delay: if index + 1 == frames.len() { LAST_DELAY } else { TURN_DELAY },
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: changes.collect(),
            ..Frame::default()
        })?;
        // The trailer is one more byte.
        if encoder.get_ref().len() + 1 >= limit {
            return Ok(None);
        }
        shown = pixels;
    }
    encoder.into_inner().map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::samples::turns;

    /// Each frame's delay, and what is on the screen at the end.
    fn watch(gif: &[u8]) -> (Vec<u16>, Vec<u8>) {
        let mut decoder = gif::Decoder::new(gif).unwrap();
        let mut screen = vec![UNCHANGED; usize::from(decoder.width()) * usize::from(decoder.height())];
        let mut delays = Vec::new();
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            delays.push(frame.delay);
            for (shown, &new) in screen.iter_mut().zip(&*frame.buffer).filter(|&(_, &new)| new != UNCHANGED) {
                *shown = new;
            }
        }
        (delays, screen)
    }

    #[test]
    fn the_frames_add_up_to_the_last_board_which_is_held() {
        let turns = turns(3);
        let (delays, screen) = watch(&replay_gif(&turns));
        assert_eq!(delays, [TURN_DELAY, TURN_DELAY, LAST_DELAY]);
        assert!(screen == turns[2].canvas().shrunk(PICTURE, 4, 6).pixels.into_raw());
    }

    #[test]
    fn four_hundred_turns_fit_without_losing_a_frame() {
        let gif = replay_gif(&turns(400));
        assert!(gif.len() < 5_000_000, "{} bytes", gif.len());
        assert_eq!(watch(&gif).0.len(), 400);
    }

    #[test]
    fn a_game_that_cannot_fit_loses_frames_but_not_its_last() {
        let turns = turns(12);
        let gif = within(&turns, 90_000);
        let (delays, screen) = watch(&gif);
        assert!(gif.len() < 90_000 && delays.len() < 12);
        assert!(screen == turns[11].canvas().shrunk(PICTURE, 2, 6).pixels.into_raw());
    }

    #[test]
    fn no_turns_give_the_starting_board() {
        assert_eq!(watch(&replay_gif(&[])).0, [LAST_DELAY]);
    }
}
