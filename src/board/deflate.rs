//! A zlib compressor (RFC 1950 and 1951) that is told at which distances its input repeats.
//!
//! An inlaid board repeats sideways. `png`'s fast mode only finds runs, which makes a board about three times as
//! large, and the levels that bring one under 100 KB take more than three times as long as this.

use super::huffman::{self, Code};

const WINDOW: usize = 32_768;
const MIN_COPY: usize = 4;
const MAX_COPY: usize = 258;
/// The longest copy, in whole blocks of 16 bytes. What is left at the end of the data goes as it is.
const LOOKAHEAD: usize = MAX_COPY.next_multiple_of(16);
const HASH_BITS: u32 = 13;
const END_OF_BLOCK: usize = 256;
const SYMBOLS: usize = 286;
const DISTANCES: usize = 30;

/// Some bytes as they are, and then a copy of earlier ones.
struct Phrase {
    literals: u32,
    length: Coded,
    distance: Coded,
    copied: u16,
}

/// A number as a symbol for its range, and extra bits for its place in that range.
#[derive(Clone, Copy)]
struct Coded {
    symbol: u16,
    extra: u16,
    extra_bits: u8,
}

impl Coded {
    /// Ranges double in size after every `1 << precision` symbols.
    fn new(value: usize, precision: u32, first_symbol: usize) -> Coded {
        let extra_bits = (value | 1 << precision).ilog2() - precision;
        let symbol = first_symbol + ((extra_bits as usize) << precision) + (value >> extra_bits);
        Coded { symbol: symbol as u16, extra: (value & ((1 << extra_bits) - 1)) as u16, extra_bits: extra_bits as u8 }
    }

    fn length(length: usize) -> Coded {
        if length == MAX_COPY { Coded::new(0, 2, SYMBOLS - 1) } else { Coded::new(length - 3, 2, END_OF_BLOCK + 1) }
    }

    fn distance(distance: usize) -> Coded {
        Coded::new(distance - 1, 1, 0)
    }
}

/// `data` as a zlib stream of one block. `repeats` are distances, from 1 to 32,768, that are always worth trying.
pub(super) fn zlib(data: &[u8], repeats: [usize; 3]) -> Vec<u8> {
    let (mut symbol_counts, mut distance_counts) = ([0; SYMBOLS], [0; DISTANCES]);
    let phrases = phrases(data, repeats);
    let mut rest = data;
    for phrase in &phrases {
        let (literals, after) = rest.split_at(phrase.literals as usize);
        literals.iter().for_each(|&byte| symbol_counts[usize::from(byte)] += 1);
        symbol_counts[usize::from(phrase.length.symbol)] += 1;
        distance_counts[usize::from(phrase.distance.symbol)] += 1;
        rest = &after[phrase.copied.into()..];
    }
    let (symbols, distances) = (huffman::codes(symbol_counts), huffman::codes(distance_counts));

    let mut bits = Bits { bytes: Vec::with_capacity(data.len() / 8), pending: 0, count: 0 };
    bits.header(symbols.iter().chain(&distances).map(|&(_, length)| length));
    let mut rest = data;
    for phrase in &phrases {
        let (literals, after) = rest.split_at(phrase.literals as usize);
        literals.iter().for_each(|&byte| bits.push(symbols[usize::from(byte)]));
        bits.coded(phrase.length, &symbols);
        bits.coded(phrase.distance, &distances);
        rest = &after[phrase.copied.into()..];
    }
    rest.iter().for_each(|&byte| bits.push(symbols[usize::from(byte)]));
    bits.push(symbols[END_OF_BLOCK]);
    let mut bytes = bits.finish();
    bytes.extend(adler32(data).to_be_bytes());
    bytes
}

/// Takes the longest copy among the known distances and the last place that began with the same eight bytes.
fn phrases(data: &[u8], repeats: [usize; 3]) -> Vec<Phrase> {
    let mut phrases = Vec::with_capacity(data.len() / 32);
    let mut seen = [0_u32; 1 << HASH_BITS];
    let (mut at, mut done) = (0, 0);
    while let Some(ahead) = data[at..].first_chunk::<LOOKAHEAD>() {
        let word = u64::from_le_bytes(ahead.as_chunks().0[0]);
        let slot = &mut seen[(word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS)) as usize];
        let recent = at - std::mem::replace(slot, at as u32) as usize;
        let (mut length, mut distance) = (0, 0);
        for candidate in [repeats[0], repeats[1], repeats[2], recent] {
            let in_reach = (1..=at.min(WINDOW)).contains(&candidate);
            if in_reach
                && let Some(earlier) = data[at - candidate..].first_chunk::<LOOKAHEAD>()
                && earlier[..MIN_COPY] == ahead[..MIN_COPY]
            {
                let shared = shared(ahead, earlier);
                if shared > length {
                    (length, distance) = (shared, candidate);
                }
            }
        }
        if length < MIN_COPY {
            at += 1;
            continue;
        }
        phrases.push(Phrase {
            literals: (at - done) as u32,
            length: Coded::length(length),
            distance: Coded::distance(distance),
            copied: length as u16,
        });
        at += length;
        done = at;
    }
    phrases
}

/// How many bytes at the start of the two are the same, up to the longest copy.
#[inline]
fn shared(later: &[u8; LOOKAHEAD], earlier: &[u8; LOOKAHEAD]) -> usize {
    for (index, (later, earlier)) in later.as_chunks().0.iter().zip(earlier.as_chunks().0).enumerate() {
        let difference = u128::from_le_bytes(*later) ^ u128::from_le_bytes(*earlier);
        if difference != 0 {
            return MAX_COPY.min(16 * index + difference.trailing_zeros() as usize / 8);
        }
    }
    MAX_COPY
}

struct Bits {
    bytes: Vec<u8>,
    pending: u64,
    count: u8,
}

impl Bits {
    #[inline]
    fn push(&mut self, (bits, count): Code) {
        self.pending |= u64::from(bits) << self.count;
        self.count += count;
        if self.count >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.count -= 32;
        }
    }

    #[inline]
    fn coded(&mut self, coded: Coded, codes: &[Code]) {
        let (bits, count) = codes[usize::from(coded.symbol)];
        self.push((bits | u32::from(coded.extra) << count, count + coded.extra_bits));
    }

    fn header(&mut self, code_lengths: impl Iterator<Item = u8>) {
        self.bytes.extend([0x78, 0x01]);
        // The last block, with codes of its own, and all of its three alphabets in full.
        for field in [(1, 1), (2, 2), (SYMBOLS as u32 - 257, 5), (DISTANCES as u32 - 1, 5), (19 - 4, 4)] {
            self.push(field);
        }
        // The code lengths go as plain four-bit numbers, without the three symbols for repeating them.
        for symbol in 0..19 {
            self.push((if symbol < 3 { 0 } else { 4 }, 3));
        }
        for length in code_lengths {
            self.push((u32::from(length.reverse_bits() >> 4), 4));
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(&self.pending.to_le_bytes()[..self.count.div_ceil(8).into()]);
        self.bytes
    }
}

/// The checksum, summed in lanes so that it vectorises.
fn adler32(data: &[u8]) -> u32 {
    const MODULUS: u64 = 65_521;
    const LANES: usize = 16;
    let (mut low, mut high) = (1_u64, 0_u64);
    let (rows, tail) = data.as_chunks::<LANES>();
    // No more rows at a time than a lane's running sum can hold in 16 bits.
    for rows in rows.chunks(256) {
        let (mut sums, mut earlier) = ([0_u16; LANES], [0_u32; LANES]);
        for row in rows {
            for lane in 0..LANES {
                earlier[lane] += u32::from(sums[lane]);
                sums[lane] += u16::from(row[lane]);
            }
        }
        high += low * (rows.len() * LANES) as u64;
        for lane in 0..LANES {
            high += LANES as u64 * u64::from(earlier[lane]) + (LANES - lane) as u64 * u64::from(sums[lane]);
            low += u64::from(sums[lane]);
        }
        (low, high) = (low % MODULUS, high % MODULUS);
    }
    for &byte in tail {
        low += u64::from(byte);
        high += low;
    }
    (((high % MODULUS) << 16) | (low % MODULUS)) as u32
}
