//! Rewrites C or C++ so that every `int` and `short` has 64 bits. Comparing the two shows whether an overflow mattered.
//!
//! It works on tokens, so the result may not compile, or may differ for a program that counts bytes.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// The first alternative that matches at a place wins, so what must stay as it is comes first.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let kept = [
        r"//.*|/\*(?s:.*?)\*/|#\s*(?:include|pragma).*|'(?:\\.|[^'\\\n])*'",
        r"#\s*define\s+int\b",
        r"\b(?:int|int32_t|signed)\s+main\s*\([^)]*\)",
        r"\b(?:(?:un)?signed\s+)?(?:char|long)\b(?:[ \t]+(?:long|int|(?:un)?signed)\b)*",
        r"\bint(?:\s+long\b)+",
    ];
    let string = r#"(?<string>"(?:\\.|[^"\\\n])*")"#;
    let kind =
        r"(?<kind>\b(?:u?int(?:16|32)_t|(?:(?:un)?signed|short|int)(?:\s+(?:(?:un)?signed|short|int)\b)*)\b)";
    let number = r"(?<number>\.?\b\d(?:[eEpP][+-]|[\w.'])*)";
    Regex::new(&format!("{}|{string}|{kind}|{number}", kept.join("|"))).expect("the pattern is valid")
});
static CONVERSION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"%%|%([-+#\d.]*)h?([diuxXo])").expect("the pattern is valid"));

pub fn widen(source: &str) -> String {
    let widened = TOKEN.replace_all(source, |token: &Captures| {
        let text = &token[0];
        if token.name("string").is_some() {
            CONVERSION.replace_all(text, widen_conversion).into_owned()
        } else if token.name("kind").is_some() {
            if text.contains("unsigned") || text.starts_with("uint") {
                "unsigned long long"
            } else {
                "long long"
            }
            .to_owned()
        } else if token.name("number").is_some() && is_int(text) {
            format!("{text}LL")
        } else {
            text.to_owned()
        }
    });
    widened.into_owned()
}

fn widen_conversion(conversion: &Captures) -> String {
    match (conversion.get(1), conversion.get(2)) {
        (Some(width), Some(letter)) => format!("%{}ll{}", width.as_str(), letter.as_str()),
        _ => conversion[0].to_owned(),
    }
}

/// A literal with no point, exponent or suffix.
fn is_int(number: &str) -> bool {
    let (digits, radix) = number.strip_prefix("0x").map_or((number, 10), |digits| (digits, 16));
    digits.chars().all(|digit| digit.is_digit(radix) || digit == '\'')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_int_and_its_literals_and_conversions_become_wide() {
        for (narrow, wide) in [
            ("vector<int> a2(1 << 0x1f);", "vector<long long> a2(1LL << 0x1fLL);"),
            ("short int b; uint32_t c;", "long long b; unsigned long long c;"),
            ("unsigned x; unsigned int y;", "unsigned long long x; unsigned long long y;"),
            (r#"printf("%3d%%d %lld int 5", x)"#, r#"printf("%3lld%%d %lld int 5", x)"#),
        ] {
            assert_eq!(widen(narrow), wide);
        }
    }

    #[test]
    fn other_types_and_main_stay_as_they_are() {
        let source = "#include <int.h>\n#define int long long\nint main(int argc, char **argv) {\n\
            unsigned long long int a = 1e-9 + .5 + 2.f + 7u + '1';  unsigned char print; // int\n}";
        assert_eq!(widen(source), source);
    }
}
