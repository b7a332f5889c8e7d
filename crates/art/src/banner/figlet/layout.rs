//! The rules by which two letters overlap. To make one character of two is to "smush" them.

use std::cmp::Ordering;

/// A character of a later class replaces one of an earlier class.
const HIERARCHY: [&str; 6] = ["|", "/\\", "[]", "{}", "()", "<>"];

bitflags::bitflags! {
    /// Which pairs of characters may be smushed.
    #[derive(Clone, Copy, Debug)]
    pub(super) struct Rules: u8 {
        const EQUAL = 1 << 0;
        const UNDERSCORE = 1 << 1;
        const HIERARCHY = 1 << 2;
        const OPPOSITE_PAIR = 1 << 3;
        const BIG_X = 1 << 4;
        const HARD_BLANK = 1 << 5;
    }
}

/// How near to each other letters are set.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fit {
    FullWidth,
    /// Letters move together until they touch.
    Kerning,
    /// They move one column further, if the rules can smush each pair of characters that meets.
    Smushing(Rules),
    /// They always move one column further, and the later letter is on top.
    UniversalSmushing,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) fit: Fit,
    /// The character that shows as a space, but keeps letters apart as any other does.
    pub(super) hard_blank: char,
    pub(super) is_right_to_left: bool,
}

impl Layout {
    pub(super) fn shown(self, character: char) -> char {
        if character == self.hard_blank { ' ' } else { character }
    }

    /// What two characters become when they are smushed, if they may be. `earlier` is of the earlier letter in the text.
    pub(super) fn smush(self, earlier: char, later: char) -> Option<char> {
        match self.fit {
            Fit::FullWidth | Fit::Kerning => None,
            Fit::UniversalSmushing if later == self.hard_blank => Some(earlier),
            Fit::UniversalSmushing => Some(later),
            Fit::Smushing(rules) if earlier == self.hard_blank || later == self.hard_blank => {
                (earlier == later && rules.contains(Rules::HARD_BLANK)).then_some(later)
            }
            Fit::Smushing(rules) if self.is_right_to_left => rules.smush(later, earlier),
            Fit::Smushing(rules) => rules.smush(earlier, later),
        }
    }
}

impl Rules {
    fn smush(self, left: char, right: char) -> Option<char> {
        match (left, right) {
            _ if left == right => self.contains(Self::EQUAL).then_some(left),
            ('_', other) | (other, '_') => {
                (self.contains(Self::UNDERSCORE) && rank(other).is_some()).then_some(other)
            }
            ('/', '\\') if self.contains(Self::BIG_X) => Some('|'),
            ('\\', '/') if self.contains(Self::BIG_X) => Some('Y'),
            ('>', '<') if self.contains(Self::BIG_X) => Some('X'),
            ('[', ']') | (']', '[') | ('{', '}') | ('}', '{') | ('(', ')') | (')', '(') => {
                self.contains(Self::OPPOSITE_PAIR).then_some('|')
            }
            _ if self.contains(Self::HIERARCHY) => higher_of(left, right),
            _ => None,
        }
    }
}

/// Whichever character is of the later class, if both are in the hierarchy and their classes differ.
fn higher_of(left: char, right: char) -> Option<char> {
    match rank(left)?.cmp(&rank(right)?) {
        Ordering::Less => Some(right),
        Ordering::Equal => None,
        Ordering::Greater => Some(left),
    }
}

fn rank(character: char) -> Option<usize> {
    HIERARCHY.iter().position(|class| class.contains(character))
}
