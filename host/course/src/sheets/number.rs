//! Whole numbers as spreadsheets format them.

/// The most that a cell may hold, so that no sum overflows.
const MAX: i64 = 1_000_000_000;

/// Reads forms such as `-1 234`, `(72)` and `18.00`, or says what is wrong.
pub fn whole(cell: &str) -> Result<i64, &'static str> {
    let text: String = cell.chars().filter(|c| !c.is_whitespace() && !"'’".contains(*c)).collect();
    if text.contains(['e', 'E']) {
        let fits = |value: &f64| value.fract() == 0.0 && value.abs() <= MAX as f64;
        let value = text.replace(',', ".").parse().ok().filter(fits);
        return value.map(|value| value as i64).ok_or("is no whole number");
    }
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let negative = bracketed.or(text.strip_prefix(['-', '−', '–'])).or(text.strip_suffix('-'));
    let digits = negative.or(text.strip_prefix('+')).unwrap_or(&text);
    let size = ungrouped(digits)?.parse::<u32>().map(i64::from).ok().filter(|size| *size <= MAX);
    size.map(|size| if negative.is_some() { -size } else { size }).ok_or("is no whole number")
}

/// The digits without the marks between thousands, and without decimals that are all zero.
fn ungrouped(digits: &str) -> Result<String, &'static str> {
    let mut parts: Vec<&str> = digits.split(['.', ',']).collect();
    let is_zeros = |part: &str| !part.is_empty() && part.bytes().all(|digit| digit == b'0');
    match parts[..] {
        [first, "000"] if first.len() <= 3 && first != "0" => {
            return Err("could be thousands or decimals: write it with no mark");
        }
        [first, .., last] if is_zeros(last) && (last.len() != 3 || first == "0") => _ = parts.pop(),
        _ => {}
    }
    let grouped = parts.len() == 1 || (1..=3).contains(&parts[0].len()) && parts[0] != "0";
    if grouped && parts[1..].iter().all(|part| part.len() == 3) {
        Ok(parts.concat())
    } else {
        Err("is no whole number")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formatted_numbers_keep_their_value() {
        for cell in
            ["-1234", "−1 234", "(1,234)", "-1.234", "1234-", "-1.234E+03", "-1,234.00", "-1234,0"]
        {
            assert_eq!(whole(cell), Ok(-1234), "{cell}");
        }
        for cell in ["", "-", "1.5", "0.500", "6.000", "1e-3", "six", "99999999999", "1,,234"] {
            assert!(whole(cell).is_err(), "{cell}");
        }
    }
}
