//! Themes from files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use runegrid_core::text::{Printable, glyphs};
use runegrid_core::{Assets, Attributes, Color, Glyph, LineStyle, Style};
use serde::Deserialize;

use super::{Marks, Palette, StateStyles, Theme};

/// A theme could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{}: {}", Printable(file.display()), Printable(cause))]
pub struct ThemeError {
    /// The file.
    pub file: PathBuf,
    /// What is wrong with it.
    pub cause: String,
}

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

/// The named fields of a struct, each with its name.
macro_rules! fields {
    ($value:expr; $($field:ident)*) => { [$((stringify!($field), &mut $value.$field)),*] };
}

impl Theme {
    /// Reads a theme from a JSON or JSON5 file, which gives only what differs from a preset.
    ///
    /// ```
    /// # use runegrid_core::*;
    /// # use runegrid_ui::*;
    /// let file = b"{ base: 'paper', palette: { accent: 'crimson' }, button: { focused: 'white on accent italic' } }";
    /// let theme = Theme::load(&Embedded::new().with("red.json5", file), "red.json5")?;
    /// assert_eq!(theme.button.focused, Color::WHITE.on(Color::CRIMSON).italic());
    /// # Ok::<(), ThemeError>(())
    /// ```
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self, ThemeError> {
        let read = || {
            let bytes =
                assets.read(path.as_ref()).map_err(|error| format!("cannot read it: {}", error.cause))?;
            json5::from_str::<File>(&encoding_rs::UTF_8.decode(&bytes).0)
                .map_err(|error| error.to_string())?
                .theme()
        };
        read().map_err(|cause| ThemeError { file: path.as_ref().to_owned(), cause })
    }
}

impl File {
    fn theme(self) -> Result<Theme, String> {
        let presets = [
            ("night", (Theme::night(), Palette::NIGHT)),
            ("paper", (Theme::paper(), Palette::PAPER)),
            ("classic", (Theme::classic(), Palette::CLASSIC)),
        ];
        let (base, mut palette) =
            *choose("base", self.base.as_deref().unwrap_or("night"), &mut presets.clone())?;
        let mut colors =
            fields!(palette; backdrop panel window button field text muted border accent on_accent error);
        fill("palette", &self.palette, &mut colors, plain_color)?;
        let colors = colors.map(|(name, color)| (name, *color));
        let color = |text: &str| {
            colors
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(text.trim()))
                .map_or_else(|| plain_color(text), |(_, color)| Ok(*color))
        };
        let style = |text: &str| style(text, color);

        let mut theme = Theme {
            lines: base.lines,
            marks: base.marks,
            shade: base.shade,
            shadow: base.shadow,
            ..Theme::new(palette)
        };
        fill(
            "styles",
            &self.styles,
            &mut fields!(theme; backdrop panel window tooltip text muted accent error border selection),
            style,
        )?;
        let sections = [&self.button, &self.field, &self.item];
        for ((name, looks), section) in fields!(theme; button field item).into_iter().zip(sections) {
            let looks: &mut StateStyles = looks;
            fill(
                name,
                section,
                &mut fields!(looks; disabled mouse_down mouse_over focused selected normal),
                style,
            )?;
        }
        for ((name, slot), text) in fields!(theme; shade shadow).into_iter().zip([&self.shade, &self.shadow])
        {
            *slot = text.as_deref().map_or(Ok(*slot), color).map_err(|cause| format!("{name}: {cause}"))?;
        }
        if let Some(name) = &self.lines {
            use LineStyle::*;
            let mut known = [
                ("thin", Thin),
                ("rounded", Rounded),
                ("heavy", Heavy),
                ("double", Double),
                ("raised", Raised),
                ("block", Block),
                ("ascii", Ascii),
                ("empty", Empty),
            ];
            theme.lines = *choose("lines", name, &mut known)?;
        }
        let Marks { caps, focus, check, dot } = &mut theme.marks;
        let mut marks = [
            ("caps", &mut caps[..]),
            ("focus", focus),
            ("check", std::slice::from_mut(check)),
            ("dot", std::slice::from_mut(dot)),
        ];
        for (name, text) in &self.marks {
            let (slot, given) = (choose("marks", name, &mut marks)?, glyphs(text).collect::<Vec<Glyph>>());
            if given.len() != slot.len() || given.iter().any(|glyph| glyph.is_wide()) {
                return Err(format!("marks.{name}: give {} narrow characters", slot.len()));
            }
            slot.copy_from_slice(&given);
        }
        Ok(theme)
    }
}

fn choose<'a, T>(place: &str, name: &str, known: &'a mut [(&str, T)]) -> Result<&'a mut T, String> {
    let Some(index) = known.iter().position(|(known, _)| known.eq_ignore_ascii_case(name.trim())) else {
        let names: Vec<_> = known.iter().map(|(name, _)| *name).collect();
        return Err(format!("{place}: `{name}` is none of {}", names.join(", ")));
    };
    Ok(&mut known[index].1)
}

fn fill<T>(
    place: &str,
    section: &Section,
    slots: &mut [(&str, &mut T)],
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<(), String> {
    section.iter().try_for_each(|(name, text)| {
        **choose(place, name, slots)? = parse(text).map_err(|cause| format!("{place}.{name}: {cause}"))?;
        Ok(())
    })
}

fn plain_color(text: &str) -> Result<Color, String> {
    text.trim().parse::<Color>().map_err(|error| error.to_string())
}

/// Reads a style such as `black on gold bold`. Every part may be left out.
fn style(text: &str, color: impl Fn(&str) -> Result<Color, String>) -> Result<Style, String> {
    let (mut style, mut words) = (Style::new(), text.split_whitespace());
    while let Some(word) = words.next() {
        style = match Attributes::from_name(&word.to_uppercase()) {
            Some(attribute) => style.with(attribute),
            None if word.eq_ignore_ascii_case("on") => {
                style.background(color(words.next().ok_or("a colour must follow `on`")?)?)
            }
            None => style.foreground(color(word)?),
        };
    }
    Ok(style)
}
