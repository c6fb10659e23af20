//! Huffman codes in the canonical form that deflate asks for.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const MAX_CODE_BITS: u8 = 15;

/// A code's bits, the first to be sent lowest, and how many there are.
pub(super) type Code = (u32, u8);

/// A code for every symbol, used or not, so that no alphabet is a special case.
pub(super) fn codes<const N: usize>(counts: [u32; N]) -> [Code; N] {
    let mut floor = 1;
    let lengths = loop {
        let lengths = depths(counts.map(|count| count.max(floor)));
        if lengths.iter().all(|&length| length <= MAX_CODE_BITS) {
            break lengths;
        }
        // Overrating the rarest symbols makes the tree shallower.
        floor *= 4;
    };
    let (mut codes, mut next) = ([(0, 0); N], 0_u32);
    for length in 1..=MAX_CODE_BITS {
        for symbol in (0..N).filter(|&symbol| lengths[symbol] == length) {
            codes[symbol] = (next.reverse_bits() >> (32 - length), length);
            next += 1;
        }
        next <<= 1;
    }
    codes
}

/// How deep each symbol is in a Huffman tree.
fn depths<const N: usize>(counts: [u32; N]) -> [u8; N] {
    let mut roots: BinaryHeap<_> = counts.into_iter().zip(0..).map(Reverse).collect();
    let (mut parents, mut node) = (vec![0; 2 * N - 1], N);
    while let (Some(Reverse(first)), Some(Reverse(second))) = (roots.pop(), roots.pop()) {
        (parents[first.1], parents[second.1]) = (node, node);
        roots.push(Reverse((first.0 + second.0, node)));
        node += 1;
    }
    let mut depths = vec![0; 2 * N - 1];
    for node in (0..2 * N - 2).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    std::array::from_fn(|symbol| depths[symbol])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lopsided_counts_still_give_a_complete_code_of_at_most_fifteen_bits() {
        let codes = codes::<30>(std::array::from_fn(|symbol| 1 << symbol));
        assert!(codes.iter().all(|&(_, length)| (1..=MAX_CODE_BITS).contains(&length)));
        assert_eq!(codes.iter().map(|&(_, length)| 1 << (MAX_CODE_BITS - length)).sum::<u32>(), 1 << MAX_CODE_BITS);
    }
}
