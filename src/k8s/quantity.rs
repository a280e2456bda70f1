//! Resource quantities. k8s-openapi keeps them as bare strings.

use serde_json::Value;

/// `whole.fraction × 10^exponent × 2^shift`.
struct Quantity<'a> {
    whole: &'a str,
    fraction: &'a str,
    exponent: i32,
    shift: u32,
    is_negative: bool,
}

impl<'a> Quantity<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let text = text.trim();
        let (whole, rest) = split_digits(text.strip_prefix(['+', '-']).unwrap_or(text));
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let (exponent, shift) = scale(suffix)?;
        let quantity = Self { whole, fraction, exponent, shift, is_negative: text.starts_with('-') };
        (!text.is_empty() && quantity.units_exponent().is_some()).then_some(quantity)
    }

    /// Its digits without the point, times `2^shift`. `None` if it has none, or too many.
    fn units(&self) -> Option<u128> {
        let mut digits = self.whole.bytes().chain(self.fraction.bytes()).map(|digit| u128::from(digit - b'0'));
        let first = digits.next()?;
        digits.try_fold(first, |units, digit| units.checked_mul(10)?.checked_add(digit))?.checked_mul(1 << self.shift)
    }

    /// The power of ten that [`Self::units`] count in.
    fn units_exponent(&self) -> Option<i32> {
        self.exponent.checked_sub(i32::try_from(self.fraction.len()).ok()?)
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at_checked(text.bytes().take_while(u8::is_ascii_digit).count()).unwrap_or((text, ""))
}

/// The powers of ten and of two that a suffix stands for.
fn scale(suffix: &str) -> Option<(i32, u32)> {
    let step =
        |letters: &[u8], letter: &u8| (0_u8..).zip(letters).find(|(_, own)| *own == letter).map(|(step, _)| step);
    Some(match suffix.as_bytes() {
        [] => (0, 0),
        b"n" => (-9, 0),
        b"u" => (-6, 0),
        b"m" => (-3, 0),
        [letter] => (3 * i32::from(step(b"kMGTPE", letter)? + 1), 0),
        [letter, b'i'] => (0, 10 * u32::from(step(b"KMGTPE", letter)? + 1)),
        _ => (suffix.strip_prefix(['e', 'E'])?.parse().ok()?, 0),
    })
}

/// Reads a string or a number as a quantity.
fn read<T>(value: &Value, reading: impl FnOnce(Quantity) -> Option<T>) -> Option<T> {
    match value {
        Value::String(text) => reading(Quantity::parse(text)?),
        Value::Number(number) => reading(Quantity::parse(&number.to_string())?),
        _ => None,
    }
}

pub fn is_valid(value: &Value) -> bool {
    read(value, |_| Some(())).is_some()
}

/// Close enough to compare sizes.
pub fn approximate(text: &str) -> Option<f64> {
    let Quantity { whole, fraction, exponent, shift, is_negative } = Quantity::parse(text)?;
    let number = match (fraction, exponent) {
        ("", 0) => whole.parse::<f64>(),
        _ => format!("{whole}.{fraction}e{exponent}").parse(),
    };
    let size = number.ok()? * f64::from(shift).exp2();
    Some(if is_negative { -size } else { size })
}

/// Exact, and rounded away from zero as the API server does. `None` also for what is too large to be meant.
pub fn thousandths(value: &Value) -> Option<i128> {
    read(value, |quantity| {
        let (units, exponent) = (quantity.units()?, quantity.units_exponent()?);
        let scale = 10_u128.checked_pow(exponent.checked_add(3)?.unsigned_abs())?;
        let size = if exponent < -3 { units.div_ceil(scale) } else { units.checked_mul(scale)? };
        i128::try_from(size).ok().map(|size| if quantity.is_negative { -size } else { size })
    })
}

/// In the largest unit that is exact.
pub fn written(thousandths: i128) -> String {
    let units = [("Gi", 1000 << 30), ("Mi", 1000 << 20), ("Ki", 1000 << 10), ("", 1000)];
    let (suffix, unit) = units.into_iter().find(|(_, unit)| thousandths % unit == 0).unwrap_or(("m", 1));
    format!("{}{suffix}", thousandths / unit)
}

pub fn sum(left: &str, right: &str) -> Option<String> {
    thousandths(&left.into())?.checked_add(thousandths(&right.into())?).map(written)
}

/// What the API server rounds a quantity up to, if it is finer than a thousandth.
pub fn rounded_up(value: &Value) -> Option<String> {
    read(value, |quantity| {
        let units = quantity.units().filter(|_| !quantity.is_negative)?;
        let finer_digits = u32::try_from((-3_i32).checked_sub(quantity.units_exponent()?)?).ok()?;
        let units_in_a_thousandth = 10_u128.checked_pow(finer_digits)?;
        (units % units_in_a_thousandth != 0).then(|| format!("{}m", units.div_ceil(units_in_a_thousandth)))
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_what_is_finer_than_a_thousandth_is_rounded() {
        for (given, rounded) in
            [(json!("100u"), "1m"), (json!(0.0015), "2m"), (json!("1.5m"), "2m"), (json!("1e-7"), "1m")]
        {
            assert_eq!(rounded_up(&given).as_deref(), Some(rounded), "{given}");
        }
        for exact in [json!("1024Mi"), json!("0.1Gi"), json!("2000u"), json!(0.5), json!(2), json!("1E")] {
            assert_eq!(rounded_up(&exact), None, "{exact}");
            assert!(is_valid(&exact));
        }
    }

    #[test]
    fn thousandths_are_exact_where_a_float_is_not() {
        for (given, exact) in
            [("1", 1000), ("-1.5m", -2), ("1e3", 1_000_000), ("9007199254740993m", 9_007_199_254_740_993)]
        {
            assert_eq!(thousandths(&given.into()), Some(exact), "{given}");
        }
        assert_eq!(thousandths(&"1e99".into()), None);
    }

    #[test]
    fn a_sum_takes_the_largest_unit_that_is_exact() {
        for (left, right, total) in
            [("1Gi", "1024Mi", "2Gi"), ("1Gi", "256Mi", "1280Mi"), ("1", "500m", "1500m"), ("0.5", "500m", "1")]
        {
            assert_eq!(sum(left, right).as_deref(), Some(total));
        }
        assert_eq!(sum("1GB", "1"), None);
    }

    #[test]
    fn units_of_other_tools_are_invalid() {
        for given in [json!("2GB"), json!("1 Gi"), json!("1K"), json!("1.2.3"), json!(""), json!(true)] {
            assert!(!is_valid(&given), "{given}");
        }
    }
}
