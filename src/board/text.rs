//! Shaped text. imageproc's own would leave Arabic unjoined and backwards.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use cosmic_text::fontdb::{Database, Source};
use cosmic_text::{
    Attrs, Buffer, CacheKeyFlags, Family, Font, FontSystem, LayoutGlyph, Metrics, Shaping, SwashCache, Weight, Wrap,
};

use super::names;

static FONTS: [&[u8]; 2] = [
    include_bytes!("../../fonts/IBMPlexSans-SemiBold.ttf"),
    include_bytes!("../../fonts/IBMPlexSansArabic-SemiBold.ttf"),
];
/// What stands for a name with nothing that can be drawn. It is in no language.
const NAMELESS: &str = "• • •";
const CACHE_BYTES: usize = 4 << 20;

thread_local! {
    // One for each thread, so that no lock is held while shaping.
    static SHAPER: RefCell<Shaper> = RefCell::new(Shaper::new());
}

/// A line of text, as how much of each pixel it covers.
pub(super) struct Lettering {
    pub width: i32,
    /// Where the first row is, from the middle of a digit's height.
    pub top: i32,
    pub cover: Vec<u8>,
}

/// A line at `size` pixels. If it is wider than `room` it is made a little smaller, and then shortened.
pub(super) fn line(text: &str, size: u8, room: i32) -> Arc<Lettering> {
    static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
    let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let key: Key = (text.chars().take(names::MAX_READ).collect(), size, room);
    if let Some(known) = cache().lines.get(&key) {
        return Arc::clone(known);
    }
    let lettering = Arc::new(SHAPER.with_borrow_mut(|shaper| shaper.fit(&key.0, size.into(), room as f32)));
    cache().insert(key, Arc::clone(&lettering));
    lettering
}

/// Like [`line`], but never blank.
pub(super) fn name(text: &str, size: u8, room: i32) -> Arc<Lettering> {
    Some(line(text, size, room)).filter(|name| !name.cover.is_empty()).unwrap_or_else(|| line(NAMELESS, size, room))
}

/// A name as a picture would show it, or `None` if the fonts lack too much of it.
pub(crate) fn legible(name: &str) -> Option<String> {
    SHAPER.with_borrow(|shaper| names::legible(name, |character| shaper.has(character)))
}

pub(super) fn number(value: impl ToString, size: u8) -> Arc<Lettering> {
    line(&value.to_string(), size, i32::MAX)
}

type Key = (String, u8, i32);

#[derive(Default)]
struct Cache {
    lines: HashMap<Key, Arc<Lettering>>,
    bytes: usize,
}

impl Cache {
    fn insert(&mut self, key: Key, lettering: Arc<Lettering>) {
        let bytes = key.0.len() + lettering.cover.len() + size_of::<(Key, Lettering)>();
        // A line is cheap to shape again, so starting afresh does as well as tracking which is oldest.
        if self.bytes + bytes > CACHE_BYTES {
            *self = Cache::default();
        }
        self.bytes += bytes;
        self.lines.insert(key, lettering);
    }
}

struct Shaper {
    system: FontSystem,
    fonts: Vec<Arc<Font>>,
    glyphs: SwashCache,
}

impl Shaper {
    fn new() -> Shaper {
        let mut database = Database::new();
        let ids: Vec<_> =
            FONTS.iter().flat_map(|&font| database.load_font_source(Source::Binary(Arc::new(font)))).collect();
        let mut system = FontSystem::new_with_locale_and_db("en".into(), database);
        let fonts = ids.into_iter().filter_map(|id| system.get_font(id, Weight::SEMIBOLD)).collect();
        Shaper { system, fonts, glyphs: SwashCache::new() }
    }

    fn has(&self, character: char) -> bool {
        self.fonts.iter().any(|font| font.as_swash().charmap().map(character) != 0)
    }

    fn fit(&mut self, text: &str, size: f32, room: f32) -> Lettering {
        let text = names::drawable(text, |character| self.has(character));
        let (mut glyphs, mut width) = self.shape(&text, size);
        let smaller = (size * (room / width).clamp(0.78, 1.0)).floor();
        if smaller < size {
            (glyphs, width) = self.shape(&text, smaller);
        }
        if width > room {
            // Letters change shape when their neighbours go, so each cut is measured afresh.
            let cuts: Vec<_> = text.char_indices().map(|(index, _)| index).collect();
            let mut shortened = |cut: usize| self.shape(&format!("{}…", text[..cut].trim_end()), smaller);
            let fitting = cuts.partition_point(|&cut| shortened(cut).1 <= room);
            glyphs = shortened(cuts[..fitting].last().copied().unwrap_or(0)).0;
        }
        self.rasterise(&glyphs, smaller)
    }

    fn shape(&mut self, text: &str, size: f32) -> (Vec<LayoutGlyph>, f32) {
        let attrs = Attrs::new()
            .family(Family::Name("IBM Plex Sans"))
            .weight(Weight::SEMIBOLD)
            .cache_key_flags(CacheKeyFlags::DISABLE_HINTING);
        let mut buffer = Buffer::new_empty(Metrics::new(size, size));
        buffer.set_wrap(Wrap::None);
        buffer.set_text(text, &attrs, Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut self.system, false);
        buffer.layout_runs().next().map(|run| (run.glyphs.to_vec(), run.line_w)).unwrap_or_default()
    }

    fn rasterise(&mut self, glyphs: &[LayoutGlyph], size: f32) -> Lettering {
        let mut images = Vec::new();
        // Glyph 0 is the box that a font shows for what it lacks.
        for glyph in glyphs.iter().filter(|glyph| glyph.glyph_id != 0) {
            let glyph = glyph.physical((0.0, 0.0), 1.0);
            let image = self.glyphs.get_image_uncached(&mut self.system, glyph.cache_key);
            if let Some(image) = image.filter(|image| !image.data.is_empty()) {
                let place = image.placement;
                images.push((
                    glyph.x + place.left,
                    glyph.y - place.top,
                    place.width as i32,
                    place.height as i32,
                    image.data,
                ));
            }
        }
        let left = images.iter().map(|&(x, ..)| x).min().unwrap_or(0);
        let top = images.iter().map(|&(_, y, ..)| y).min().unwrap_or(0);
        let width = images.iter().map(|&(x, _, width, ..)| x + width - left).max().unwrap_or(1);
        let height = images.iter().map(|&(_, y, _, height, _)| y + height - top).max().unwrap_or(0);
        let mut cover = vec![0_u8; (width * height) as usize];
        for (x, y, glyph_width, _, data) in images {
            for (row, y) in data.chunks(glyph_width as usize).zip(y - top..) {
                for (pixel, &alpha) in cover[(y * width + x - left) as usize..].iter_mut().zip(row) {
                    *pixel = pixel.saturating_add(alpha);
                }
            }
        }
        Lettering { width, top: top + (size * 0.35).round() as i32, cover }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn glyphs(text: &str) -> Vec<LayoutGlyph> {
        Shaper::new().shape(text, 40.0).0
    }

    #[test]
    fn arabic_is_joined_and_runs_from_the_right() {
        let mut word = glyphs("سلمى");
        word.sort_by_key(|glyph| glyph.start);
        assert!(word.windows(2).all(|pair| pair[0].x > pair[1].x));
        assert_ne!(word[0].glyph_id, glyphs("س")[0].glyph_id);
    }

    #[test]
    fn the_fonts_cover_the_players_languages() {
        for text in ["سلمى", "پگاه ژاله چ", "ٹڈڑںھہے", "Işıl Çağrı İ", "Γιώργος", "Йордан", NAMELESS, "…"]
        {
            assert!(glyphs(text).iter().all(|glyph| glyph.glyph_id != 0), "{text}");
        }
    }

    #[test]
    fn isolates_take_no_room() {
        assert_eq!(line("\u{2068}Sami\u{2069} 7", 40, 500).cover, line("Sami 7", 40, 500).cover);
    }

    #[test]
    fn a_long_line_is_shortened_to_its_room() {
        for text in ["W".repeat(500), "عبد الرحمن ".repeat(40), "iiiiiiiiiiWWWWWWWWWWWWWWWW".into()] {
            assert!((220..=304).contains(&line(&text, 40, 300).width), "{text}");
        }
    }

    #[test]
    fn the_cache_is_bounded() {
        let mut cache = Cache::default();
        let lettering = Arc::new(Lettering { width: 1, top: 0, cover: vec![0; CACHE_BYTES / 10] });
        for index in 0..100 {
            cache.insert((index.to_string(), 40, 300), Arc::clone(&lettering));
            assert!((1..10).contains(&cache.lines.len()));
        }
    }
}
