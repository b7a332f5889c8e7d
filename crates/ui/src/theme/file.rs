//! Themes from files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use runegrid_core::text::{Printable, glyphs};
use runegrid_core::{Assets, Attributes, Color, Glyph, LineStyle, Style};
use serde::Deserialize;

use super::{Marks, Palette, StateStyles, Theme};

/// The reason why [`Theme::load`] could not read a theme. It needs the feature `art` or `saves` of `runegrid`.
#[derive(Debug, thiserror::Error)]
#[error("{}: {}", Printable(file.display()), Printable(cause))]
pub struct ThemeError {
    /// The path of the theme's file.
    pub file: PathBuf,
    /// What is wrong with the file, and where in it.
    pub cause: String,
}

impl Theme {
    /// Reads a theme from a JSON or JSON5 file, which gives only what differs from a preset. It needs the feature `art`
    /// or `saves` of `runegrid`.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let file = b"{ base: 'paper', palette: { accent: 'crimson' }, button: { focused: 'white on accent italic' } }";
    /// let assets = Embedded::new().with("red.json5", file);
    /// let theme = Theme::load(&assets, "red.json5")?;
    /// assert_eq!(theme.button.focused, Color::WHITE.on(Color::CRIMSON).italic());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is not JSON5; if it has a key, a preset, a colour or a kind of line that does not
    /// exist; or if a mark has a wide character or the wrong number of them.
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self, ThemeError> {
        let path = path.as_ref();
        read(assets, path).map_err(|cause| ThemeError { file: path.to_owned(), cause })
    }
}

fn read(assets: &dyn Assets, path: &Path) -> Result<Theme, String> {
    let bytes = assets.read(path).map_err(|error| format!("cannot read it: {}", error.cause))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let file: File = json5::from_str(&text).map_err(|error| error.to_string())?;
    file.to_theme()
}

/// A part of the file: the text of each value, by its name.
type Section = BTreeMap<String, String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    base: Option<String>,
    lines: Option<String>,
    shade: Option<String>,
    shadow: Option<String>,
    palette: Section,
    styles: Section,
    button: Section,
    field: Section,
    item: Section,
    marks: Section,
}

/// An array that has, for each of these fields of a struct, its name and a mutable reference to it.
macro_rules! named_fields {
    ($value:expr; $($field:ident)*) => { [$((stringify!($field), &mut $value.$field)),*] };
}

impl File {
    fn to_theme(&self) -> Result<Theme, String> {
        let Preset { theme: base, mut palette } = preset(self.base.as_deref().unwrap_or("night"))?;
        read_section("palette", &self.palette, &mut palette_colors(&mut palette), parse_plain_color)?;

        let mut theme = Theme {
            lines: base.lines,
            marks: base.marks,
            shade: base.shade,
            shadow: base.shadow,
            ..Theme::new(palette)
        };
        let mut styles =
            named_fields!(theme; backdrop panel window tooltip text muted accent error border selection);
        read_section("styles", &self.styles, &mut styles, |text| parse_style(text, palette))?;
        read_state_styles("button", &self.button, &mut theme.button, palette)?;
        read_state_styles("field", &self.field, &mut theme.field, palette)?;
        read_state_styles("item", &self.item, &mut theme.item, palette)?;

        if let Some(text) = &self.shade {
            theme.shade = parse_color(text, palette).map_err(|cause| format!("shade: {cause}"))?;
        }
        if let Some(text) = &self.shadow {
            theme.shadow = parse_color(text, palette).map_err(|cause| format!("shadow: {cause}"))?;
        }
        if let Some(name) = &self.lines {
            theme.lines = line_style(name)?;
        }
        read_marks(&self.marks, &mut theme.marks)?;
        Ok(theme)
    }
}

#[derive(Clone, Copy)]
struct Preset {
    theme: Theme,
    palette: Palette,
}

fn preset(name: &str) -> Result<Preset, String> {
    let mut presets = [
        ("night", Preset { theme: Theme::night(), palette: Palette::NIGHT }),
        ("paper", Preset { theme: Theme::paper(), palette: Palette::PAPER }),
        ("classic", Preset { theme: Theme::classic(), palette: Palette::CLASSIC }),
    ];
    look_up("base", name, &mut presets).copied()
}

fn line_style(name: &str) -> Result<LineStyle, String> {
    let mut styles = [
        ("thin", LineStyle::Thin),
        ("rounded", LineStyle::Rounded),
        ("heavy", LineStyle::Heavy),
        ("double", LineStyle::Double),
        ("raised", LineStyle::Raised),
        ("block", LineStyle::Block),
        ("ascii", LineStyle::Ascii),
        ("empty", LineStyle::Empty),
    ];
    look_up("lines", name, &mut styles).copied()
}

fn palette_colors(palette: &mut Palette) -> [(&'static str, &mut Color); 11] {
    named_fields!(palette; backdrop panel window button field text muted border accent on_accent error)
}

fn read_state_styles(
    key: &str,
    section: &Section,
    styles: &mut StateStyles,
    palette: Palette,
) -> Result<(), String> {
    let mut fields = named_fields!(styles; disabled mouse_down mouse_over focused selected normal);
    read_section(key, section, &mut fields, |text| parse_style(text, palette))
}

fn read_marks(section: &Section, marks: &mut Marks) -> Result<(), String> {
    let mut fields = [
        ("caps", marks.caps.as_mut_slice()),
        ("focus", marks.focus.as_mut_slice()),
        ("check", std::slice::from_mut(&mut marks.check)),
        ("dot", std::slice::from_mut(&mut marks.dot)),
    ];
    for (name, text) in section {
        let field = look_up("marks", name, &mut fields)?;
        let given: Vec<Glyph> = glyphs(text).collect();
        if given.len() != field.len() || given.iter().any(|glyph| glyph.is_wide()) {
            return Err(format!("marks.{name}: give {} narrow characters", field.len()));
        }
        field.copy_from_slice(&given);
    }
    Ok(())
}

/// Sets each of `fields` that `section` names. `key` is the section's own name, for errors.
fn read_section<T>(
    key: &str,
    section: &Section,
    fields: &mut [(&str, &mut T)],
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<(), String> {
    for (name, text) in section {
        let value = parse(text).map_err(|cause| format!("{key}.{name}: {cause}"))?;
        let field = look_up(key, name, fields)?;
        **field = value;
    }
    Ok(())
}

/// Finds `name` in `known`, ignoring case, and returns its value. `key` is the name's place in the file, for the error.
fn look_up<'a, T>(key: &str, name: &str, known: &'a mut [(&str, T)]) -> Result<&'a mut T, String> {
    let names: Vec<_> = known.iter().map(|(known_name, _)| *known_name).collect();
    for (known_name, value) in known {
        if known_name.eq_ignore_ascii_case(name.trim()) {
            return Ok(value);
        }
    }
    Err(format!("{key}: `{name}` is none of {}", names.join(", ")))
}

fn parse_plain_color(text: &str) -> Result<Color, String> {
    text.trim().parse::<Color>().map_err(|error| error.to_string())
}

/// Reads a colour, which may be the name of one in `palette`.
fn parse_color(text: &str, mut palette: Palette) -> Result<Color, String> {
    for (name, color) in palette_colors(&mut palette) {
        if name.eq_ignore_ascii_case(text.trim()) {
            return Ok(*color);
        }
    }
    parse_plain_color(text)
}

/// Reads a style such as `black on gold bold`. Every part may be left out.
fn parse_style(text: &str, palette: Palette) -> Result<Style, String> {
    let mut style = Style::new();
    let mut words = text.split_whitespace();
    while let Some(word) = words.next() {
        if let Some(attribute) = Attributes::from_name(&word.to_uppercase()) {
            style = style.with(attribute);
        } else if word.eq_ignore_ascii_case("on") {
            let background = words.next().ok_or("a colour must follow `on`")?;
            style = style.background(parse_color(background, palette)?);
        } else {
            style = style.foreground(parse_color(word, palette)?);
        }
    }
    Ok(style)
}
