//! The tags of BBCode.

use super::Markup;
use super::arguments::parse_paint;
use super::rule::{Extent, Plane, Rule};
use super::styler::Styler;
use crate::attributes::Attributes;
use crate::random::Random;

/// Applies one tag, or returns what is wrong with it.
pub(super) fn run_tag(
    markup: &Markup,
    name: &str,
    argument: Option<&str>,
    styler: &mut Styler,
) -> Result<(), String> {
    if let Some(closed) = name.strip_prefix('/')
        && argument.is_none()
    {
        return styler.close_tag(closed);
    }

    if let Some(read) = markup.commands.get(name) {
        let command = read(argument.as_slice()).ok_or("its argument is wrong")?;
        styler.start_custom(command);
    } else {
        let rule = built_in_rule(name, argument, &mut styler.random)?;
        styler.start(rule, Extent::UntilUndone);
    }
    styler.open_tag(name);
    Ok(())
}

fn built_in_rule(name: &str, argument: Option<&str>, random: &mut Random) -> Result<Rule, String> {
    let rule = match (name, argument) {
        ("color", Some(color)) => Rule::Color(Plane::Foreground, parse_paint(color, random)?),
        ("bgcolor", Some(color)) => Rule::Color(Plane::Background, parse_paint(color, random)?),
        ("b", None) => Rule::Attribute(Attributes::BOLD),
        ("i", None) => Rule::Attribute(Attributes::ITALIC),
        ("u", None) => Rule::Attribute(Attributes::UNDERLINE),
        ("s", None) => Rule::Attribute(Attributes::STRIKETHROUGH),
        ("upper", None) => Rule::UpperCase,
        ("lower", None) => Rule::LowerCase,
        _ => return Err("the tags are color=COLOUR, bgcolor=COLOUR, b, i, u, s, upper and lower".to_owned()),
    };
    Ok(rule)
}
