//! A theme's 256 colours, and the blending of one into another.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::theme::{Ink, Theme};

/// How much of what is under it a shadow hides, out of 255.
pub(super) const SHADOW_ALPHA: u8 = 85;

/// The inks, then mixtures of them for edges. Index 0 means "nothing drawn", and is never the nearest colour.
pub(super) struct Palette {
    colors: [[u8; 3]; 256],
    /// The nearest index for six bits a channel. A picture needs few of them, so each is 0 until first asked for.
    nearest: Box<[AtomicU8]>,
}

impl Palette {
    pub fn new(theme: Theme) -> Palette {
        let mut colors: Vec<_> = theme.colors().collect();
        let inks = colors[1..].to_vec();
        // Shadows cover areas, where a colour that is only close would show.
        colors.extend(inks.iter().map(|&ink| mix(ink, inks[0], SHADOW_ALPHA)));

        let gap = |color, chosen: &[[u8; 3]]| chosen.iter().map(|&other| distance(color, other)).min().unwrap_or(0);
        let mut mixtures = Vec::new();
        for (index, &first) in inks.iter().enumerate() {
            for &second in &inks[..index] {
                let between = [43, 85, 128, 170, 213].map(|alpha| mix(first, second, alpha));
                mixtures.extend(between.map(|color| (gap(color, &colors[1..]), color)));
            }
        }
        // Always taking the mixture that is worst served keeps the largest error small.
        let colors = std::array::from_fn(|index| {
            colors.get(index).copied().unwrap_or_else(|| {
                let (_, worst) = mixtures.iter().max().copied().unwrap_or_default();
                for (gap, color) in &mut mixtures {
                    *gap = distance(*color, worst).min(*gap);
                }
                worst
            })
        });
        Palette { colors, nearest: (0..1 << 18).map(|_| AtomicU8::new(0)).collect() }
    }

    /// Red, green and blue for each index in turn.
    pub fn bytes(&self) -> &[u8] {
        self.colors.as_flattened()
    }

    pub fn color(&self, index: u8) -> [u8; 3] {
        self.colors[usize::from(index)]
    }

    /// The index for `over` laid on `under`, covering `alpha` out of 255.
    ///
    /// Cover is rounded to thirds. An edge looks as smooth, and it repeats more often, so the file is smaller.
    #[inline]
    pub fn blend(&self, under: u8, over: u8, alpha: u8) -> u8 {
        match alpha {
            0..43 => under,
            213.. => over,
            _ => self.mixed(under, over, if alpha < 128 { 85 } else { 170 }),
        }
    }

    // Few pixels are on an edge, and without this part `blend` is small enough to inline.
    #[inline(never)]
    fn mixed(&self, under: u8, over: u8, alpha: u8) -> u8 {
        if under == over { over } else { self.nearest(mix(self.color(under), self.color(over), alpha)) }
    }

    /// The index for the mean of some pixels, each with a weight, and the sum of the weights.
    pub fn mean(&self, pixels: impl Iterator<Item = (u8, u32)>) -> (u8, u32) {
        let (mut sum, mut total, mut first, mut uniform) = ([0; 3], 0, None, true);
        // `for_each` runs nested iterators as nested loops, which `for` does not.
        pixels.filter(|&(_, weight)| weight > 0).for_each(|(index, weight)| {
            uniform &= *first.get_or_insert(index) == index;
            total += weight;
            for (sum, channel) in sum.iter_mut().zip(self.color(index)) {
                *sum += u32::from(channel) * weight;
            }
        });
        let index =
            if uniform { first.unwrap_or(Ink::Clear as u8) } else { self.nearest(sum.map(|sum| (sum / total) as u8)) };
        (index, total)
    }

    #[inline]
    fn nearest(&self, color: [u8; 3]) -> u8 {
        let cell = &self.nearest[color.iter().fold(0, |key, &channel| key << 6 | usize::from(channel >> 2))];
        let mut index = cell.load(Relaxed);
        if index == 0 {
            // Searching from the cell's centre gives one answer, whichever colour or thread asks first.
            index = self.search(color.map(|channel| channel & !3 | 2));
            cell.store(index, Relaxed);
        }
        index
    }

    #[cold]
    fn search(&self, color: [u8; 3]) -> u8 {
        (1..=255).min_by_key(|&index| distance(color, self.color(index))).unwrap_or(1)
    }
}

fn mix(under: [u8; 3], over: [u8; 3], alpha: u8) -> [u8; 3] {
    let alpha = u32::from(alpha);
    std::array::from_fn(|i| ((u32::from(under[i]) * (255 - alpha) + u32::from(over[i]) * alpha) / 255) as u8)
}

/// A wrong hue shows as a fringe on an edge, so it counts for more than a wrong brightness.
fn distance(first: [u8; 3], second: [u8; 3]) -> i32 {
    let [red, green, blue] = std::array::from_fn(|i| i32::from(first[i]) - i32::from(second[i]));
    red * red + 2 * green * green + blue * blue + 2 * ((red - green).pow(2) + (blue - green).pow(2))
}
