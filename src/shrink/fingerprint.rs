//! A hash of a text that is the same on every Rust release, which the standard library's need not be.

/// SipHash-1-3 with a key of zero, over the text and a closing byte 0xFF. It seeds the random walk, so
/// another hash would change which counterexamples come out.
pub fn fingerprint(text: &str) -> u64 {
    let mut state =
        [b"somepseu", b"dorandom", b"lygenera", b"tedbytes"].map(|word| u64::from_be_bytes(*word));
    let mut bytes = [text.as_bytes(), &[0xFF]].concat();
    let length = bytes.len();
    bytes.resize(length / 8 * 8 + 7, 0);
    bytes.push(length as u8);
    for word in bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes) {
        state[3] ^= word;
        round(&mut state);
        state[0] ^= word;
    }
    state[2] ^= 0xFF;
    (0..3).for_each(|_| round(&mut state));
    state.into_iter().fold(0, |hash, word| hash ^ word)
}

fn round(state: &mut [u64; 4]) {
    for (sum, mixed, bits, turn) in [(0, 1, 13, 32), (2, 3, 16, 0), (0, 3, 21, 0), (2, 1, 17, 32)] {
        state[sum] = state[sum].wrapping_add(state[mixed]);
        state[mixed] = state[mixed].rotate_left(bits) ^ state[sum];
        state[sum] = state[sum].rotate_left(turn);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_fingerprint_of_a_text_is_pinned() {
        assert_eq!(super::fingerprint("3\n1 2 3\n"), 15388949051437109089);
    }
}
