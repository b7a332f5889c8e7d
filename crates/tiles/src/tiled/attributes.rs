//! Reading an XML attribute or a JSON field as a value of some type. A missing or empty value is read as `None`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use runegrid_core::{Color, Vec2};

use super::node::Node;
use crate::error::{Result, quoted};
use crate::properties::parse_color;

impl Node<'_> {
    /// A text value, or an empty string if it is missing.
    pub(super) fn string(&self, name: &str) -> Result<String> {
        Ok(self.text(name)?.unwrap_or_default().into_owned())
    }

    /// The node's class. Tiled 1.9 writes it as `class`, and earlier and later versions as `type`.
    pub(super) fn class_or_type(&self) -> Result<String> {
        let class = self.string("class")?;
        if class.is_empty() { self.string("type") } else { Ok(class) }
    }

    pub(super) fn integer<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.parsed(name, "a whole number in range", |text| parse(text.strip_suffix(".0").unwrap_or(text)))
    }

    pub(super) fn integer_in(&self, name: &str, range: RangeInclusive<i32>) -> Result<Option<i32>> {
        let Some(value) = self.integer::<i64>(name)? else { return Ok(None) };
        let (min, max) = range.into_inner();
        if value < i64::from(min) || value > i64::from(max) {
            return Err(self.error(format!("`{name}` is {value}, and the limit is {min} to {max}")));
        }
        Ok(Some(value as i32))
    }

    pub(super) fn required_integer(&self, name: &str, range: RangeInclusive<i32>) -> Result<i32> {
        self.integer_in(name, range)?.ok_or_else(|| self.error(format!("`{name}` is missing")))
    }

    pub(super) fn float(&self, name: &str) -> Result<Option<f32>> {
        self.parsed(name, "a number", parse_finite)
    }

    /// Two numbers, each of which may be left out.
    pub(super) fn vec2(&self, x_name: &str, y_name: &str, default: Vec2) -> Result<Vec2> {
        let x = self.float(x_name)?.unwrap_or(default.x);
        let y = self.float(y_name)?.unwrap_or(default.y);
        Ok(Vec2::new(x, y))
    }

    /// `x` and `y`, which are 0 if they are left out.
    pub(super) fn position(&self) -> Result<Vec2> {
        self.vec2("x", "y", Vec2::ZERO)
    }

    pub(super) fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.parsed(name, "true or false", parse_flag)
    }

    pub(super) fn color(&self, name: &str) -> Result<Option<Color>> {
        self.parsed(name, "a colour", parse_color)
    }

    /// The file that an attribute or field refers to.
    pub(super) fn path(&self, name: &str) -> Result<Option<PathBuf>> {
        let reference = self.text(name)?.unwrap_or_default();
        if reference.is_empty() { Ok(None) } else { Ok(Some(self.resolve(&reference))) }
    }

    /// Reads the value `name` with `parse`. `expected` describes a valid value, for the error message.
    fn parsed<T>(&self, name: &str, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        let text = self.text(name)?.unwrap_or_default();
        if text.is_empty() {
            return Ok(None);
        }
        match parse(text.trim()) {
            Some(value) => Ok(Some(value)),
            None => Err(self.error(format!("`{name}` is {}, which is not {expected}", quoted(&text)))),
        }
    }
}

/// `str::parse` without its error, which says less than the callers' own messages do.
pub(super) fn parse<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

pub(super) fn parse_finite(text: &str) -> Option<f32> {
    parse::<f32>(text).filter(|number| number.is_finite())
}

pub(super) fn parse_flag(text: &str) -> Option<bool> {
    match text {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}
