//! The tags of BBCode.

use super::Markup;
use super::commands::paint;
use super::stacks::{Length, Plane, Rule, Stacks};
use crate::cell::Attributes;

/// Carries out one tag, or says what is wrong with it.
pub(super) fn read(
    markup: &Markup,
    name: &str,
    argument: Option<&str>,
    stacks: &mut Stacks,
) -> Result<(), String> {
    if let (Some(name), None) = (name.strip_prefix('/'), argument) {
        return if stacks.close(name) { Ok(()) } else { Err(format!("no [{name}] is open")) };
    }
    if let Some(read) = markup.commands.get(name) {
        stacks.push_custom(read(argument.as_slice()).ok_or("its argument is wrong")?);
    } else {
        let rule = match (name, argument) {
            ("color", Some(color)) => Rule::Color(Plane::Foreground, paint(color, &mut stacks.random)?),
            ("bgcolor", Some(color)) => Rule::Color(Plane::Background, paint(color, &mut stacks.random)?),
            ("b", None) => Rule::Attribute(Attributes::BOLD),
            ("i", None) => Rule::Attribute(Attributes::ITALIC),
            ("u", None) => Rule::Attribute(Attributes::UNDERLINE),
            ("s", None) => Rule::Attribute(Attributes::STRIKETHROUGH),
            ("upper", None) => Rule::Upper,
            ("lower", None) => Rule::Lower,
            _ => {
                return Err(
                    "the tags are color=COLOUR, bgcolor=COLOUR, b, i, u, s, upper and lower".to_owned()
                );
            }
        };
        stacks.push(rule, Length::UntilUndone);
    }
    stacks.name_last(name);
    Ok(())
}
